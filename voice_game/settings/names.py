"""What may be a player's name. Any printable text will do, since names are never interpreted."""

import re
import unicodedata
from collections.abc import Sequence

from voice_game.core.errors import UserError, quoted
from voice_game.settings.plain_text import straighten
from voice_game.settings.tree import BadValueError, FaultError

MAX_NAME_LENGTH = 40

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in Indic scripts.
_LIST = re.compile("[,;\N{FULLWIDTH COMMA}] *\\w")


def clean_name(text: str) -> str:
    """The name with tidy spacing, or a BadValueError that says why it cannot be one."""
    name = unicodedata.normalize("NFC", straighten(text)).replace("\xa0", " ").strip()
    if len(name) > MAX_NAME_LENGTH:
        raise BadValueError(
            f"{quoted(name)} is longer than {MAX_NAME_LENGTH} letters.", "Shorten it."
        )
    if not name.strip(_JOINERS + " "):
        raise BadValueError("a name is empty.", "Give each player one, as in Mia,Leo.")
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        raise BadValueError(
            f"{quoted(name)} holds a character that cannot be printed.", "Retype it."
        )
    return " ".join(name.split())


def clean_say_as(text: str) -> str:
    """One way to say a name, or a BadValueError."""
    words = clean_name(text)
    if not any(map(str.isalnum, words)):
        raise BadValueError(
            f"{quoted(words)} has no letters to say.", "Write the name as it sounds, as in Win."
        )
    if _LIST.search(words):
        raise BadValueError(
            f"{quoted(words)} is a list.", "Keep one, and put the others in sounds_like."
        )
    return words


def first_repeat(names: Sequence[str]) -> int | None:
    """The index of the first name that has come before, in any letter case."""
    seen: set[str] = set()
    for index, name in enumerate(names):
        if name.casefold() in seen:
            return index
        seen.add(name.casefold())
    return None


def repeat_fault(name: str, *steps: str | int) -> FaultError:
    cause = f"two players are called {quoted(name)}."
    return FaultError(cause, "Give each a different name.", *steps)


def parse_player_name(text: str) -> str:
    """The name in `--player Mia`."""
    try:
        return clean_name(text)
    except FaultError as fault:
        raise UserError(f"--player: {fault.cause}", "Give one name, as in --player Mia.") from None


def parse_player_names(text: str) -> tuple[str, ...]:
    """The names in `--players Mia,Leo`."""
    try:
        names = tuple(clean_name(name) for name in text.split(","))
        if (index := first_repeat(names)) is not None:
            raise repeat_fault(names[index])
    except FaultError as fault:
        raise UserError(f"--players: {fault.cause}", fault.fix) from None
    return names
