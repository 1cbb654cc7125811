"""Keeps each utterance's audio, only when a grown-up has asked for a recording."""

from collections import deque

import numpy as np

from voice_game.core.events import Clap, Event, Heard
from voice_game.core.turn import Listening
from voice_game.hearing.echo.tape import RATE
from voice_game.runtime.duplex import Ear
from voice_game.speaking.levels import Samples

_LEAD = RATE * 6 // 10  # Samples kept from before an utterance is noticed.
_LONGEST = RATE * 30
_UNCLAIMED = 8


class Clips:
    """Audio on its way from the ear's thread to the main one."""

    def __init__(self) -> None:
        self._clips: deque[tuple[Event, Samples]] = deque(maxlen=_UNCLAIMED)

    def add(self, event: Event, samples: Samples) -> None:
        self._clips.append((event, samples))

    def of(self, event: Event) -> Samples | None:
        return next((samples for kept, samples in self._clips.copy() if kept is event), None)


class TappedListener:
    def __init__(self, listener: Ear, clips: Clips) -> None:
        self._listener = listener
        self._clips = clips
        self._audio: Samples = np.zeros(0, np.float32)

    @property
    def in_utterance(self) -> bool:
        return self._listener.in_utterance

    def listen(self, listening: Listening) -> None:
        self._listener.listen(listening)

    def question_ended(self) -> None:
        self._listener.question_ended()

    def feed(self, samples: Samples, /) -> list[Heard | Clap]:
        self._audio = np.concatenate([self._audio, samples])
        events = self._listener.feed(samples)
        for event in events:
            self._clips.add(event, self._audio)
        if events:
            self._audio = samples[:0]
        self._audio = self._audio[-(_LONGEST if self.in_utterance else _LEAD) :]
        return events
