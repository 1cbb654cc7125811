"""What every room shares."""

import datetime
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voice_game.core.events import Heard
from voice_game.core.speech import Line
from voice_game.core.turn import Listening
from voice_game.language.narration import Lines
from voice_game.runtime.assembly import Content, load_content
from voice_game.runtime.settings import Settings

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Answer:
    text: str
    handled: bool = True
    listens: bool = False  # A question is open, so no wake word is needed.


@dataclass(frozen=True)
class Skill:
    settings: Settings
    content: Content
    lines: Lines
    seed: int | None
    clock: Callable[[], float]  # Seconds since the epoch, as files are dated.

    def time_of_day(self) -> datetime.time:
        return datetime.datetime.fromtimestamp(self.clock()).time()

    def words(self, key: str) -> str:
        return self.lines.words(Line(key), {})

    def refusal(self, key: str) -> Answer:
        return Answer(self.words(key), handled=False)

    def invitation(self, text: str, intents: frozenset[str]) -> Heard | None:
        """The wake phrase that the text amounts to, if it is one of these commands."""
        match = self.content.grammar.parse(text, Listening(intents))
        return Heard("", "wake", match.slots) if match else None


def load_skill(
    settings: Settings, seed: int | None = None, clock: Callable[[], float] = time.time
) -> Skill:
    content = load_content(settings, extra_grammars=[_HERE / "invitations.yaml"])
    return Skill(settings, content, Lines([_HERE / "lines.yaml"]), seed, clock)
