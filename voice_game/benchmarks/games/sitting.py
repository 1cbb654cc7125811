"""One game by text, through the real loop, on a clock that moves only while players are silent."""

from collections.abc import Callable
from typing import Any

from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.core.events import Event, Heard, SpeechEnded, TimeUp
from voice_game.core.request import Request
from voice_game.core.turn import Turn
from voice_game.dialogue.content import Content
from voice_game.language.text import hear_text
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

Report = dict[str, Any]


class Sitting:
    """The loop's station. Each action returns once the speaker is waiting for an answer."""

    def __init__(self, content: Content, settings: Settings, request: Request) -> None:
        self.events: list[Report] = []
        self.turns: list[Turn] = []
        self.latest: dict[str, Report] = {}  # The last event of each kind.
        self._grammar, self._clock = content.grammar, 0.0
        self._waiting = False
        saves = NoSaves()
        self._loop = Loop(open_dialogue(content, settings, request, saves), self, saves, self._note)
        self._loop.start()
        self._finish_speaking()

    @property
    def prompt(self) -> Report:
        return self.latest["prompt"]

    @property
    def over(self) -> bool:
        return "game_over" in self.latest

    def hear(self, phrase: str) -> Heard:
        return hear_text(self._grammar, self.turns[-1].intent_filter, phrase)

    def send(self, event: Event) -> None:
        self._loop.handle(event)
        self._finish_speaking()

    def wait(self) -> None:
        """Until the speaker goes on by itself."""
        self._clock += self.turns[-1].wait or 0
        self.send(TimeUp())

    def think(self, seconds: float, unless: Callable[[], bool]) -> bool:
        """Stay silent for so long. False if `unless` came true first."""
        while (wait := self.turns[-1].wait) is not None and wait < seconds:
            seconds -= wait
            self.wait()
            if unless():
                return False
        self._clock += seconds
        return True

    def begin(self, turn: Turn) -> None:
        self.turns.append(turn)

    def next_event(self) -> Event:
        return SpeechEnded()

    def now(self) -> float:
        return self._clock

    def _note(self, report: Report) -> None:
        self.events.append(report)
        self.latest[report["event"]] = report
        self._waiting = report["event"] == "prompt"

    def _finish_speaking(self) -> None:
        while not self._waiting:
            self._loop.handle(self.next_event())
