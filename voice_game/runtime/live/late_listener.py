"""Lets the first words be spoken while the recogniser is still loading."""

from collections.abc import Callable

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.runtime.duplex import Ear
from voice_game.speaking.levels import Samples


class LateListener:
    """Waits for the real listener when there is first something to hear. Nothing is missed."""

    def __init__(self, wait_for_listener: Callable[[], Ear]) -> None:
        self._wait_for_listener = wait_for_listener
        self._listener: Ear | None = None
        self._listening: Listening | None = None

    @property
    def in_utterance(self) -> bool:
        return self._listener is not None and self._listener.in_utterance

    def listen(self, listening: Listening) -> None:
        self._listening = listening
        if self._listener:
            self._listener.listen(listening)

    def question_ended(self) -> None:
        self._real().question_ended()

    def feed(self, samples: Samples, /) -> list[Heard | Clap]:
        return self._real().feed(samples)

    def _real(self) -> Ear:
        if self._listener is None:
            self._listener = self._wait_for_listener()
            if self._listening:
                self._listener.listen(self._listening)
        return self._listener
