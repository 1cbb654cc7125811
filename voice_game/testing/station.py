"""A station with no sound card: the live heart, driven by a clock that counts samples."""

import math
from collections import deque
from collections.abc import Callable

from voice_game import speaking
from voice_game.core.events import Button, Event, SpeechEnded, TimeUp
from voice_game.core.turn import Cue, Say, Turn
from voice_game.devices.audio_files import RATE
from voice_game.runtime.duplex import Duplex, Ear
from voice_game.speaking.playback import ChunkSource
from voice_game.testing.air import Air
from voice_game.testing.witness import Witness

TICK = 0.02  # Seconds: a whole number of samples at both rates.

# Time moves a tick at a time while somebody makes a sound, and in strides while nobody does.
_STRIDE_IN_SPEECH = 0.1
_STRIDE_IN_SILENCE = 1.0


class VirtualStation:
    def __init__(
        self,
        listener: Ear,
        renderer: ChunkSource,
        air: Air,
        *,
        barge_in: bool,
        on_sound: Callable[[Say | Cue], None],
    ) -> None:
        """`on_sound` gets each sentence and cue at the moment that it comes out of the speaker."""
        self.air = air
        self.turns_spoken = 0
        self.holding = False  # While set, SpeechEnded and TimeUp wait.
        self._listener = listener
        self._witness = Witness(renderer)
        self._duplex = Duplex(listener, self._witness, barge_in=barge_in)
        self._on_sound = on_sound
        self._events: deque[Event] = deque()
        self._timed: deque[Event] = deque()
        self._ticks = 0
        self._wait: float | None = None
        self._deadline = math.inf
        self.speech_over = False

    def begin(self, turn: Turn) -> None:
        self._witness.forget()
        self._duplex.begin(turn)
        self._timed.clear()
        self.turns_spoken += bool(turn.speech)
        self._wait, self._deadline, self.speech_over = turn.wait, math.inf, False

    def next_event(self) -> Event:
        while (event := self.advance()) is None:
            pass
        return event

    def now(self) -> float:
        return self._ticks * TICK

    @property
    def idle(self) -> bool:
        """Whether the speaker has finished, and will do nothing more until somebody else does."""
        return self.speech_over and self._deadline == math.inf

    @property
    def hearing(self) -> bool:
        """Whether a sound is still on its way to becoming an event."""
        return bool(self._events) or self.air.carries_a_sound or self._listener.in_utterance

    def press_button(self) -> None:
        self._events.append(Button())

    def advance(self, until: float = math.inf) -> Event | None:
        """The next event if one is ready, or else whatever one more block of sound brings."""
        if not (ready := self._ready()):
            self._exchange(self._block_ticks(until))
            if not (ready := self._ready()):
                return None
        event = ready.popleft()
        if isinstance(event, SpeechEnded):
            self.speech_over = True
            self._deadline = math.inf if self._wait is None else self.now() + self._wait
        elif isinstance(event, TimeUp):
            self._deadline = math.inf
        return event

    def _ready(self) -> deque[Event]:
        return self._events if self._events or self.holding else self._timed

    def _block_ticks(self, until: float) -> int:
        if self.hearing:
            return 1
        watchful = not self.speech_over or self.air.has_talk
        stride = _STRIDE_IN_SPEECH if watchful else _STRIDE_IN_SILENCE
        return max(1, round(min(stride, until - self.now(), self._deadline - self.now()) / TICK))

    def _exchange(self, ticks: int) -> None:
        played = self._duplex.play(ticks * round(TICK * speaking.RATE))
        for sound in self._witness.heard_in(played):
            self._on_sound(sound)
        captured = self.air.microphone(played, ticks * round(TICK * RATE))
        self._ticks += ticks
        for event in self._duplex.capture(captured):
            timed = isinstance(event, SpeechEnded | TimeUp)
            (self._timed if timed else self._events).append(event)
