"""What may be a player's name. Any printable text will do, since names are never interpreted."""

import unicodedata
from collections.abc import Sequence

from voice_game.core.errors import UserError, quoted
from voice_game.settings.plain_text import straighten

MAX_NAME_LENGTH = 40

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in Indic scripts.


def clean_name(text: str) -> str:
    """The name with tidy spacing, or a ValueError that says why it cannot be one."""
    name = unicodedata.normalize("NFC", straighten(text)).replace("\xa0", " ").strip()
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"{quoted(name)} is longer than {MAX_NAME_LENGTH} letters. Shorten it.")
    if not name.strip(_JOINERS + " "):
        raise ValueError("a name is empty. Give each player one, as in Mia,Leo.")
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        raise ValueError(f"{quoted(name)} holds a character that cannot be printed. Retype it.")
    return " ".join(name.split())


def first_repeat(names: Sequence[str]) -> int | None:
    """The index of the first name that has come before, in any letter case."""
    seen: set[str] = set()
    for index, name in enumerate(names):
        if name.casefold() in seen:
            return index
        seen.add(name.casefold())
    return None


def repeat_message(name: str) -> str:
    return f"two players are called {quoted(name)}. Give each a different name."


def parse_player_names(text: str) -> tuple[str, ...]:
    """The names in `--players Mia,Leo`."""
    try:
        names = tuple(clean_name(name) for name in text.split(","))
    except ValueError as error:
        raise UserError(f"--players: {error}") from None
    if (index := first_repeat(names)) is not None:
        raise UserError(f"--players: {repeat_message(names[index])}")
    return names
