"""The station of a speaker that takes only text: no sounds, no timers, one reply a transcript."""

from voice_game.core.events import Closed, Event, SpeechEnded
from voice_game.core.speech import Line
from voice_game.core.turn import Cue, Say, Turn
from voice_game.language.lines import Lines


class WordStation:
    """Speech takes no time, so all that happens before the next question is one reply."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._said: list[str] = []
        self._speaking = False

    def begin(self, turn: Turn) -> None:
        for part in turn.speech:
            if isinstance(part, Say):
                self._said.append(part.text)
            elif isinstance(part, Cue) and (key := f"cue.{part}") in self._lines:
                self._said.append(self._lines.words(Line(key), {}))
        self._speaking = True

    def next_event(self) -> Event:
        """Closed once there is nothing to do until the next transcript."""
        speaking, self._speaking = self._speaking, False
        return SpeechEnded() if speaking else Closed()

    def now(self) -> float:
        return 0.0

    def take_words(self) -> str:
        said, self._said = self._said, []
        return " ".join(said)
