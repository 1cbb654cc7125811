"""Judges whether a loudspeaker's echo can be cancelled well enough to talk over."""

import logging
from collections import deque

import numpy as np

from voice_game.audio.samples import FRAMES_A_SECOND, Samples
from voice_game.hearing.echo.residual import Analysis

_FRAMES = 4 * FRAMES_A_SECOND
_TOO_MUCH_LEFT = 0.1
_LITTLE_LEFT = 0.05
_BEST = 0.25  # A speaker is judged by the best quarter of its louder frames.
_IN_STEP = 0.7  # The correlation of two levels, in dB, that a voice and the speaker seldom reach.
_TOO_MANY_JUMPS = 2.5
_FEW_JUMPS = 1.0
_FRAMES_TO_FORGET_A_JUMP = 10 * FRAMES_A_SECOND

_log = logging.getLogger(__name__)


class Trust:
    """Lost when much of the echo outlives the canceller, or when its delay keeps jumping.

    A voice outlives the canceller too, but only the speaker's own leavings rise and fall with it.
    """

    def __init__(self) -> None:
        self.reliable = True
        self.in_step = False  # Whether what is left has lately risen and fallen with the echo.
        self._frames: deque[tuple[float, float, float]] = deque(maxlen=_FRAMES)
        self._count = 0
        self._jumps = 0.0
        self._warned = False

    def jumped(self) -> None:
        self._jumps = min(self._jumps + 1, 2 * _TOO_MANY_JUMPS)

    def add(self, analysis: Analysis) -> None:
        self._frames.append((analysis.power, analysis.unaided, analysis.left or 0.0))
        self._count += 1
        self._jumps = max(self._jumps - 1 / _FRAMES_TO_FORGET_A_JUMP, 0)
        if self._count % FRAMES_A_SECOND == 0 and len(self._frames) == _FRAMES:
            self._review()

    def _review(self) -> None:
        rest, echo, shares = np.array(self._frames).T
        self.in_step = _correlation(np.log(rest + 1e-12), np.log(echo)) > _IN_STEP
        left = np.quantile(shares[echo >= np.median(echo)], _BEST)
        if (left > _TOO_MUCH_LEFT and self.in_step) or self._jumps > _TOO_MANY_JUMPS:
            self.reliable = False
        elif left < _LITTLE_LEFT and self._jumps < _FEW_JUMPS:
            self.reliable = True
        if not (self.reliable or self._warned):
            self._warned = True
            _log.warning(
                "The speaker's echo cannot be cancelled, so it listens between sentences. "
                "Turn it down, move the microphone away from it, or use a wired speaker."
            )


def _correlation(first: Samples, second: Samples) -> float:
    """Unlike numpy's, it is zero if either is constant."""
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))
