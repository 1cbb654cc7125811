"""How long each talker pauses in the middle of a command, so that a slow one is let finish."""

from collections import defaultdict, deque
from itertools import pairwise

_KEPT = 6
_MARGIN = 0.2  # Seconds.


class Pauses:
    """The talker is whoever was asked, and None when anybody may answer."""

    def __init__(self) -> None:
        self._latest: dict[str | None, deque[float]] = defaultdict(lambda: deque(maxlen=_KEPT))

    def allowance(self, talker: str | None) -> float:
        """Twice running makes the habit, or breaks it: once may be chance, and waiting is slow."""
        latest = self._latest[talker]
        habits = (bool(a) for a, b in pairwise(reversed(latest)) if bool(a) == bool(b))
        return max(latest) + _MARGIN if next(habits, False) else 0.0

    def note(self, talker: str | None, pause: float) -> None:
        """After half a command. It is 0 if she did not go on."""
        self._latest[talker].append(pause)

    def amend(self, talker: str | None, pause: float) -> None:
        """She did go on, after all."""
        if latest := self._latest[talker]:
            latest[-1] = max(latest[-1], pause)
