"""Lets the first words be spoken while the recogniser is still loading."""

from collections import deque
from collections.abc import Callable

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.runtime.duplex import Ear
from voice_game.speaking.levels import Samples

_MOST_BLOCKS = 500


class LateListener:
    """Keeps what it is given until the real listener can take it, so that nothing is missed."""

    def __init__(self, listener_if_ready: Callable[[], Ear | None]) -> None:
        self._listener_if_ready = listener_if_ready
        self._listener: Ear | None = None
        self._listening: Listening | None = None
        self._backlog: deque[Samples | None] = deque(maxlen=_MOST_BLOCKS)  # None ends a question.

    @property
    def in_utterance(self) -> bool:
        return self._listener is not None and self._listener.in_utterance

    def listen(self, listening: Listening) -> None:
        self._listening = listening
        if self._listener:
            self._listener.listen(listening)

    def question_ended(self) -> None:
        if self._listener:
            self._listener.question_ended()
        else:
            self._backlog.append(None)

    def feed(self, samples: Samples, /) -> list[Heard | Clap]:
        if self._listener:
            return self._listener.feed(samples)
        self._backlog.append(samples)
        self._listener = self._listener_if_ready()
        return self._catch_up(self._listener) if self._listener else []

    def _catch_up(self, listener: Ear) -> list[Heard | Clap]:
        if self._listening:
            listener.listen(self._listening)
        events = []
        while self._backlog:
            if (samples := self._backlog.popleft()) is None:
                listener.question_ended()
            else:
                events += listener.feed(samples)
        return events
