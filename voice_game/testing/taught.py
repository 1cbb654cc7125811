"""What the players taught the speaker before a script begins."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from voice_game.app.teaching import Saying, teach, teachable
from voice_game.audio.files import read_blocks
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, silence
from voice_game.core.errors import quoted
from voice_game.dialogue.profiles import Snapshot
from voice_game.settings.names import clean_name
from voice_game.settings.schema import Settings
from voice_game.settings.tree import FaultError
from voice_game.settings.validation import Section
from voice_game.simulation.engine import Opening
from voice_game.simulation.parts import shared_content
from voice_game.simulation.signals import mixed
from voice_game.simulation.talkers import speak
from voice_game.testing.steps import ONE_OR_MORE, Speech

_TAKES = ((".", 1.0), ("!", 0.95), ("?", 1.05))  # Nobody says a word the same way twice.
_BEFORE, _AFTER = 2.0, 0.7  # Seconds of the room alone.


class TaughtWord(Section):
    """As `voice-game learn` would teach it."""

    player: Annotated[str, AfterValidator(clean_name)]
    word: str
    say: Speech | None = None  # Her sound for it. With neither this nor recordings, the word.
    voice: str | None = None
    recordings: Annotated[tuple[str, ...], ONE_OR_MORE] = ()

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.recordings and (given := "say" if self.say else "voice" if self.voice else ""):
            raise FaultError(f'"{given}" and "recordings" cannot both be used.', "Keep one.", given)
        return self


def with_taught(
    opening: Opening,
    taught: TaughtWord,
    settings: Settings,
    voice: str,
    beside: Callable[[str], Path] = Path,
) -> Opening:
    words = teachable(taught.word, taught.player, shared_content(settings), settings)
    recorded = [Saying(name, read_blocks(beside(name))) for name in taught.recordings]
    sayings = recorded or _spoken(taught.say or taught.word, taught.voice or voice, opening)
    snapshot = opening.snapshot or Snapshot()
    family = teach(snapshot.family, taught.player, words, sayings).family
    return replace(opening, snapshot=replace(snapshot, family=family))


def _spoken(text: str, voice: str, opening: Opening) -> Iterator[Saying]:
    for take, (ending, pace) in enumerate(_TAKES):
        said = resample(speak(text + ending, voice), RATE * pace)
        clip = mixed(silence(_BEFORE + len(said) / RATE + _AFTER), said, round(_BEFORE * RATE))
        yield Saying(quoted(text), [opening.room.hear(clip, take=take) if opening.room else clip])
