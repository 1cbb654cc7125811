"""Decides which timer runs next: the question's own, or the next rung towards sleep."""

import copy
from collections.abc import Callable
from dataclasses import dataclass

from voice_game.core.statechart import Signal
from voice_game.core.turn import Timing


@dataclass(frozen=True)
class Timer:
    seconds: float
    signal: Signal


class Silence:
    """Only a player breaks it. A computer's moves do not, or an empty room would never sleep."""

    def __init__(self, timing: Timing) -> None:
        self.follow(timing)
        self._timer: Timer | None = None
        self._own_wait: float | None = None
        self.broken()

    def copy(self) -> "Silence":
        other = copy.copy(self)
        other._rungs = [*self._rungs]
        return other

    def follow(self, timing: Timing) -> None:
        """From the next silence on."""
        self._ladder = (
            Timer(timing.nudge, Signal.NUDGE),
            Timer(timing.offer_help, Signal.OFFER_HELP),
            Timer(timing.sleep, Signal.SLEEP),
        )

    def broken(self) -> None:
        self._since: float | None = None
        self._rungs = list(self._ladder)
        self._waited = 0.0  # Of the question's own wait.

    def question_ended(self, now: float) -> None:
        if self._since is None:
            self._since = now

    def set_timer(
        self, own_wait: float | None, now: float, *, fresh: bool, takes: Callable[[str], bool]
    ) -> float | None:
        """Seconds from the end of the speech. A `fresh` question gets its full thinking time."""
        self._waited = 0.0 if fresh or self._own_wait is None else self._waited
        self._own_wait = own_wait
        timers = [] if own_wait is None else [Timer(own_wait - self._waited, Signal.WAITED)]
        least = self._ladder[0].seconds if fresh else 0
        rungs = [rung for rung in self._rungs if takes(rung.signal)]
        while len(rungs) > 1 and rungs[1].seconds < self._length(now):
            del rungs[0]
        timers += [Timer(max(r.seconds - self._length(now), least), r.signal) for r in rungs[:1]]
        self._timer = min(timers, key=lambda timer: timer.seconds, default=None)
        return max(self._timer.seconds, 0) if self._timer else None

    def cancel_timer(self) -> None:
        self._timer = None

    def time_up(self, now: float, takes: Callable[[str], bool]) -> Signal | None:
        timer, self._timer = self._timer, None
        if timer is None:
            return None
        if self._length(now) >= self._ladder[-1].seconds and takes(Signal.SLEEP):
            return Signal.SLEEP
        if timer.signal is Signal.WAITED:
            self._waited = 0.0
        else:
            self._waited += timer.seconds
            signals = [rung.signal for rung in self._ladder]
            self._rungs = list(self._ladder[signals.index(timer.signal) + 1 :])
        return timer.signal

    def _length(self, now: float) -> float:
        return 0.0 if self._since is None else now - self._since
