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
from voice_game.language.typed import hear_text
from voice_game.runtime.assembly import Content, load_content
from voice_game.runtime.settings import Settings

_HERE = Path(__file__).parent
_INVITING = frozenset({"wake", "invite", "invite_back"})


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

    def invitation(self, text: str, *also: str) -> Heard | None:
        """The wake phrase that the text amounts to, if it asks for a game or is one of `also`.

        Waking loses nothing, so a game's name that is only nearly right will do.
        """
        heard = hear_text(self.content.grammar, Listening(_INVITING | {*also}, _INVITING), text)
        return Heard("", "wake", heard.slots) if heard.intent else None


def load_skill(
    settings: Settings, seed: int | None = None, clock: Callable[[], float] = time.time
) -> Skill:
    content = load_content(settings, extra_grammars=[_HERE / "invitations.yaml"])
    return Skill(settings, content, Lines([_HERE / "lines.yaml"]), seed, clock)
