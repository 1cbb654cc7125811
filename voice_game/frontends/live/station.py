"""The live station: the main thread's side of the sound card."""

import itertools
import queue
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING

from voice_game.core.events import Closed, Event, Idle, Notice
from voice_game.core.turn import Delivery, Pause, Say, Turn
from voice_game.frontends.live.heap import Heap
from voice_game.frontends.live.hearing_thread import HearingThread, Stamped
from voice_game.frontends.live.voice_thread import VoiceThread

if TYPE_CHECKING:
    from voice_game.hearing.recognisers import Recogniser

_SIGNAL_CHECK = 0.5  # Seconds. A signal that lands on another thread does not wake this one.
_STUCK = 20.0  # No move takes this long, even with a slow card to save it on.


class LiveStation:
    # Both are there once it has been opened.
    voice: VoiceThread
    recogniser: Future["Recogniser"]

    def __init__(self, *, barge_in: bool) -> None:
        self.notices: tuple[Notice, ...] = ()
        self.on_event: Callable[[Event], None] = lambda _: None
        self.openings: Callable[[], Iterator[tuple[Say, Delivery]]] = lambda: iter(())
        self._inbox: queue.SimpleQueue[Stamped | Exception] = queue.SimpleQueue()
        self.hearing = HearingThread(self._inbox.put, barge_in=barge_in)
        self._heap = Heap()
        self._turn = self._foreseen = 0
        self._closed = False
        self._last_wait = -float("inf")

    @property
    def well(self) -> bool:
        """Whether the main and hearing threads have both started, and neither is stuck."""
        return time.monotonic() - min(self._last_wait, self.hearing.last_pass) < _STUCK

    def can_hear(self, text: str) -> bool:
        return self.recogniser.result().knows(text)

    def begin(self, turn: Turn) -> None:
        if not self._turn:  # Nothing has been said yet that a pause could set this apart from.
            speech = itertools.dropwhile(lambda part: isinstance(part, Pause), turn.speech)
            turn = replace(turn, speech=tuple(speech))
        self._turn += 1
        self.hearing.begin(self._turn, turn)

    def next_event(self) -> Event:
        while not self._closed:
            self._last_wait = time.monotonic()
            if self._inbox.empty():
                self.hearing.answered()
            try:
                item = self._inbox.get(timeout=_SIGNAL_CHECK)
            except queue.Empty:
                if self.hearing.is_calm:
                    self._heap.trim_if_due(self.now())
                self._render_ahead()
                return Idle()
            if isinstance(item, Exception):
                raise item
            if item.turn in (None, self._turn):
                self._heap.note_use(self.now())
                self.on_event(item.event)
                return item.event
        return Closed()

    def _render_ahead(self) -> None:
        """Once a turn, when it is well under way. Any event comes first."""
        if self._foreseen != self._turn:
            self._foreseen = self._turn
            for opening in itertools.takewhile(lambda _: self._inbox.empty(), self.openings()):
                self.voice.warm(*opening)

    def now(self) -> float:
        return time.monotonic()

    def post(self, event: Event) -> None:
        """Add an event that belongs to no turn. Any thread may call it."""
        self._inbox.put(Stamped(event))

    def fail(self, error: Exception) -> None:
        """Raise, on the main thread, an error that another thread cannot get past."""
        self._inbox.put(error)

    def close(self) -> None:
        """End the conversation, ahead of any events that are waiting. Safe in a signal handler."""
        self._closed = True
        self.post(Closed())
