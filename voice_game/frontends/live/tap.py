"""Keeps each utterance's audio, only when a grown-up has asked for a recording."""

from collections import deque

import numpy as np

from voice_game.audio.samples import RATE, Samples
from voice_game.core.events import Audible, Event, Understood, is_amendment
from voice_game.core.turn import IntentFilter
from voice_game.turn_taking.duplex import ListenerProtocol

_LEAD = RATE * 6 // 10  # Samples kept from before an utterance is noticed.
_LONGEST = RATE * 30
_UNCLAIMED = 8


class Clips:
    """Audio on its way from the hearing thread to the main one."""

    def __init__(self) -> None:
        self._clips: deque[tuple[Event, Samples]] = deque(maxlen=_UNCLAIMED)

    def add(self, event: Event, samples: Samples) -> None:
        self._clips.append((event, samples))

    def of(self, event: Event) -> Samples | None:
        return next((samples for kept, samples in self._clips.copy() if kept is event), None)


class TappedListener:
    def __init__(self, listener: ListenerProtocol, clips: Clips) -> None:
        self._listener = listener
        self._clips = clips
        self._audio: Samples = np.zeros(0, np.float32)
        self._since_command: list[Samples] = []  # From its start, while she may yet amend it.
        self._room_left = 0

    @property
    def in_utterance(self) -> bool:
        return self._listener.in_utterance

    def listen(self, intent_filter: IntentFilter) -> None:
        self._listener.listen(intent_filter)

    def question_ended(self) -> None:
        self._listener.question_ended()

    def feed(self, samples: Samples, /) -> list[Audible]:
        self._audio = np.concatenate([self._audio, samples])
        self._room_left -= len(samples)
        self._since_command = [*self._since_command, samples] if self._room_left > 0 else []
        events = self._listener.feed(samples)
        for event in events:
            is_whole = is_amendment(event) and self._since_command
            clip = np.concatenate(self._since_command) if is_whole else self._audio
            self._clips.add(event, clip)
            if isinstance(event, Understood):
                self._since_command, self._room_left = [clip], _LONGEST
        if events:
            self._audio = samples[:0]
        self._audio = self._audio[-(_LONGEST if self.in_utterance else _LEAD) :]
        return events
