"""When to look for a missing microphone.

A scan closes the speaker, which may click. So once the first few have failed, scans wait for the
kernel to report a change.
"""

import contextlib
from pathlib import Path

_OFTEN = 2.0  # Seconds, like the others.
_EAGER_FOR = 10.0
_SELDOM = 600.0


class Rescans:
    def __init__(self, kernel: Path = Path("/proc/asound")) -> None:
        self._kernel = kernel
        self._cards = self._read("cards")
        self._free_inputs: list[bool] | None = None
        self._changed_at = self._scanned_at = -float("inf")

    def cards_changed(self) -> bool:
        """Whether a sound card has come or gone since this was last asked."""
        before, self._cards = self._cards, self._read("cards")
        return before != self._cards

    def due(self, now: float) -> bool:
        free = [status.startswith(b"closed") for status in self._read("card*/pcm*c/sub*/status")]
        if free != self._free_inputs:
            self._free_inputs, self._changed_at = free, now
        eager = not self._cards or now - self._changed_at < _EAGER_FOR
        return now - self._scanned_at >= (_OFTEN if eager else _SELDOM)

    def scanned(self, now: float) -> None:
        self._scanned_at = now

    def _read(self, pattern: str) -> list[bytes]:
        with contextlib.suppress(OSError):
            return [path.read_bytes() for path in sorted(self._kernel.glob(pattern))]
        return []
