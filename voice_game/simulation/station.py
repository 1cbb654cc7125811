"""A station with no sound card, on a clock that counts samples."""

import math
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.core.events import Button, Event, SpeechEnded, TimeUp
from voice_game.core.turn import Cue, Delivery, Part, Say, Sound, Turn
from voice_game.simulation.air import Air
from voice_game.simulation.signals import gain
from voice_game.speaking.text import sentences
from voice_game.turn_taking.duplex import Duplex, ListenerProtocol
from voice_game.turn_taking.playback import ChunkSource

TICK = 0.02  # Seconds: a whole number of samples at both rates.

# Time moves a tick at a time while somebody makes a sound, and in strides while nobody does.
_STRIDE_IN_SPEECH = 0.1
_STRIDE_IN_SILENCE = 1.0

_AUDIBLE = gain(-60)


class VirtualStation:
    def __init__(
        self,
        listener: ListenerProtocol,
        renderer: ChunkSource,
        air: Air,
        *,
        barge_in: bool,
        on_sound: Callable[[Say | Cue | Sound], None],
    ) -> None:
        """`on_sound` gets each sentence and cue at the moment that it comes out of the speaker."""
        self.air = air
        self.turns_begun = self.turns_spoken = 0
        self.holding = False  # While set, SpeechEnded and TimeUp wait.
        self.timing = False  # While set, `on_sound` is exact to a tick, which is slower.
        self._witness = Witness(renderer)
        self._barge_in = barge_in
        self._on_sound = on_sound
        self._ticks = 0
        self.power_on(listener)

    def power_on(self, listener: ListenerProtocol) -> None:
        """Only the room and the clock outlast a power cut."""
        self._listener = listener
        self._duplex = Duplex(listener, self._witness, barge_in=self._barge_in)
        self._events: deque[Event] = deque()
        self._timed: deque[Event] = deque()
        self._wait: float | None = None
        self._deadline = math.inf
        self.speech_over = False

    def begin(self, turn: Turn) -> None:
        self._witness.forget()
        self._duplex.begin(turn)
        self._timed.clear()
        self.turns_begun += 1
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
        watchful = not self.speech_over or self.air.is_lively
        stride = _STRIDE_IN_SPEECH if watchful else _STRIDE_IN_SILENCE
        return max(1, round(min(stride, until - self.now(), self._deadline - self.now()) / TICK))

    def _exchange(self, ticks: int) -> None:
        steps = [1] * ticks if self.timing and not self.speech_over else [ticks]
        played = np.concatenate([self._play(step) for step in steps])
        captured = self.air.microphone(played, ticks * round(TICK * RATE))
        for event in self._duplex.capture(captured):
            timed = isinstance(event, SpeechEnded | TimeUp)
            (self._timed if timed else self._events).append(event)

    def _play(self, ticks: int) -> Samples:
        played = self._duplex.play(ticks * round(TICK * SPEAKER_RATE))
        for sound in self._witness.heard_in(played):
            self._on_sound(sound)
        self._ticks += ticks
        return played


def audible(samples: Samples) -> bool:
    return bool(np.abs(samples).max(initial=0) > _AUDIBLE)


class Witness:
    """Stands in front of the renderer. Playback takes each chunk as it starts to play it."""

    def __init__(self, source: ChunkSource) -> None:
        self._source = source
        self._started: list[Say | Cue | Sound] = []

    def chunks(self, part: Part, delivery: Delivery) -> Iterator[Samples]:
        labels = self._labels(part, delivery)
        for chunk in self._source.chunks(part, delivery):
            if audible(chunk) and (label := next(labels, None)):
                self._started.append(label)
            yield chunk

    def forget(self) -> None:
        """The turn was dropped, so what it had not yet played never will be."""
        self._started.clear()

    def heard_in(self, played: Samples) -> list[Say | Cue | Sound]:
        """The sentences and cues that first sounded in this block from the speaker."""
        if not (self._started and audible(played)):
            return []
        started, self._started = self._started, []
        return started

    def _labels(self, part: Part, delivery: Delivery) -> Iterator[Say | Cue | Sound]:
        if isinstance(part, Cue | Sound):
            yield part
        elif isinstance(part, Say):
            for sentence in (Say(text, part.robot) for text in sentences(part.text)):
                if any(map(audible, self._source.chunks(sentence, delivery))):
                    yield sentence
