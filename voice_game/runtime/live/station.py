"""The sound card as the main thread sees it."""

import itertools
import queue
import time
from collections.abc import Callable
from dataclasses import replace

from voice_game.core.events import Closed, Event, Notice
from voice_game.core.turn import Pause, Turn
from voice_game.runtime.live.ear import EarThread, Stamped
from voice_game.runtime.live.memory import Sweeper

_SIGNAL_CHECK = 0.5  # Seconds. A signal that lands on another thread does not wake this one.
_STUCK = 20.0  # No move takes this long, even with a slow card to save it on.


class LiveStation:
    def __init__(self, *, barge_in: bool) -> None:
        self.notices: tuple[Notice, ...] = ()
        self.can_hear: Callable[[str], bool] = lambda _: True
        self.on_event: Callable[[Event], None] = lambda _: None
        self._inbox: queue.SimpleQueue[Stamped | Exception] = queue.SimpleQueue()
        self.ear = EarThread(self._inbox.put, barge_in=barge_in)
        self._sweeper = Sweeper()
        self._turn = 0
        self._closed = False
        self._last_wait = -float("inf")

    @property
    def well(self) -> bool:
        """Whether the main thread and the ear have both started, and neither is stuck."""
        return time.monotonic() - min(self._last_wait, self.ear.last_pass) < _STUCK

    def begin(self, turn: Turn) -> None:
        if not self._turn:  # Nothing has been said yet that a pause could set this apart from.
            speech = itertools.dropwhile(lambda part: isinstance(part, Pause), turn.speech)
            turn = replace(turn, speech=tuple(speech))
        self._turn += 1
        self.ear.begin(self._turn, turn)

    def next_event(self) -> Event:
        while not self._closed:
            self._last_wait = time.monotonic()
            if self._inbox.empty():
                self.ear.answered()
            try:
                item = self._inbox.get(timeout=_SIGNAL_CHECK)
            except queue.Empty:
                self._sweeper.sweep_if_due(self.now())
                continue
            if isinstance(item, Exception):
                raise item
            if item.turn in (None, self._turn):
                self.on_event(item.event)
                return item.event
        return Closed()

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
