"""Notices when this speaker and microphone are not fit for barge-in."""

import logging
import statistics
from collections import deque

from voice_game.hearing.echo.tape import FRAMES_A_SECOND

_FRAMES = 3 * FRAMES_A_SECOND
_TOO_MUCH_LEFT = 0.15
_LITTLE_LEFT = 0.08
_TOO_MANY_UPSETS = 2.5
_FEW_UPSETS = 1.0
_FRAMES_TO_FORGET_AN_UPSET = 10 * FRAMES_A_SECOND

_log = logging.getLogger(__name__)


class Trust:
    """Lost when much of the echo outlives the canceller, or when the echo keeps moving."""

    def __init__(self) -> None:
        self.reliable = True
        self._left: deque[float] = deque(maxlen=_FRAMES)
        self._count = 0
        self._upsets = 0.0
        self._warned = False

    def upset(self) -> None:
        """The echo had to be learnt again."""
        self._upsets = min(self._upsets + 1, 2 * _TOO_MANY_UPSETS)

    def add(self, left: float) -> None:
        """The share of one frame's echo that was not cancelled."""
        self._left.append(left)
        self._count += 1
        self._upsets = max(self._upsets - 1 / _FRAMES_TO_FORGET_AN_UPSET, 0)
        if self._count % FRAMES_A_SECOND == 0 and len(self._left) == _FRAMES:
            self._review(statistics.median(self._left))

    def _review(self, left: float) -> None:
        if left > _TOO_MUCH_LEFT or self._upsets > _TOO_MANY_UPSETS:
            self.reliable = False
        elif left < _LITTLE_LEFT and self._upsets < _FEW_UPSETS:
            self.reliable = True
        if not (self.reliable or self._warned):
            self._warned = True
            _log.warning(
                "The speaker's echo cannot be cancelled, so it listens between sentences. "
                "Turn it down, move the microphone away from it, or use a wired speaker."
            )
