"""Teaching a voice from recordings, as a grown-up or a script does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from voice_game.app.text import intent_filter_at
from voice_game.audio.samples import Samples
from voice_game.core.errors import UserError, quoted
from voice_game.core.events import Flaw
from voice_game.core.learnt import (
    MOST_WORDS,
    OWN_NAME,
    has_room,
    taught_more,
)
from voice_game.core.players import Player
from voice_game.core.turn import Lesson
from voice_game.dialogue.content import Content
from voice_game.dialogue.lessons import plain
from voice_game.dialogue.listening import known_voice
from voice_game.dialogue.profiles import Family
from voice_game.hearing.learnt.examples import LONGEST
from voice_game.hearing.learnt.recordings import attempt_in_recording
from voice_game.settings.schema import Settings
from voice_game.settings.validation import nearest

_REFUSALS = {
    Flaw.FAINT: ("is silent, or too quiet to learn from", "Record her closer to the microphone."),
    Flaw.NOISE: ("holds noise, but no voice", "Record her saying it, in a quiet room."),
    Flaw.LONG: (
        f"holds more than one short word or phrase, of up to {LONGEST:g} seconds",
        "Give one recording for each time that she says it.",
    ),
}


class Saying(NamedTuple):
    label: str
    blocks: Iterable[Samples]


class Taught(NamedTuple):
    family: Family
    examples: int  # The examples that the word has now.
    doubts: list[str]  # A grown-up knows best, so these examples were kept.


def teachable(text: str, player: str, content: Content, settings: Settings) -> str:
    """The words under which it is kept. Raises UserError unless they mean something in play."""
    words = plain(text)
    if words in (plain(player), OWN_NAME):
        return OWN_NAME
    called = (name for name, piece in content.every_piece.items() if words in piece.forms)
    words = plain(next(called, words))
    for moment in ("player-count", *content.menu):
        now = intent_filter_at(content, settings, moment, player)
        now = replace(now, intents=content.grammar.intents(now.game))
        # The other seats hold stand-ins, whose names mean nothing to this family.
        if (match := content.grammar.parse(words, now)) and (
            match.slots.get("player", player) == player
        ):
            return words
    usual = [each for round_ in content.syllabus.rounds(content.pieces) for each in round_]
    guess = nearest(words, usual)
    fix = f'Did you mean "{guess}"?' if guess else 'Give what she means by it, such as "poodle".'
    raise UserError(f"{quoted(text)} is not a piece to play, a command or her name.", fix)


def teach(family: Family, name: str, words: str, sayings: Iterable[Saying]) -> Taught:
    """All of them or none: a UserError names the first that will not do."""
    key = family.id_of(name)
    player = Player(key, family.profiles[key].name if key in family.profiles else name)
    voice = family.voice(player)
    if not has_room(voice, words):
        cause = f"{quoted(name)} has {MOST_WORDS} words already, which is the limit."
        raise UserError(cause, "Teach one of those, or forget her and start again.")
    others, doubts = [known_voice(voice, player.name)], []
    for label, blocks in sayings:
        lesson = Lesson(player.name if words == OWN_NAME else words, voice.get(words, ()))
        attempt = attempt_in_recording(blocks, lesson, others)
        if attempt.flaw in _REFUSALS:
            cause, fix = _REFUSALS[attempt.flaw]
            raise UserError(f"{label} {cause}, so nothing was learnt.", fix)
        if attempt.flaw is Flaw.UNLIKE:
            doubts.append(f"{label} is unlike the other examples of these words.")
        elif attempt.flaw is Flaw.ALIKE:
            doubts.append(
                f"{label} sounds like her {quoted(attempt.like)}, and may be taken for it."
            )
        voice = taught_more(voice, words, attempt.examples[-1:])
    return Taught(family.with_voice(player, voice), len(voice[words]), doubts)
