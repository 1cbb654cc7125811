"""The last few seconds of a stream, by each sample's number since the stream began."""

import numpy as np

from voice_game.audio.samples import RATE, Samples

_KEPT = 6 * RATE


class RingBuffer:
    def __init__(self) -> None:
        self.end = 0
        self._start = 0
        self._buffer = np.zeros(2 * _KEPT, np.float32)

    def add(self, samples: Samples) -> None:
        used = self.end - self._start
        if used + len(samples) > len(self._buffer):
            kept = self._buffer[max(used - _KEPT, 0) : used]
            self._buffer = np.pad(kept, (0, max(_KEPT, len(samples))))
            self._start, used = self.end - len(kept), len(kept)
        self._buffer[used : used + len(samples)] = samples
        self.end += len(samples)

    def read(self, start: int, end: int) -> Samples:
        """What has been forgotten, or has not yet come, is silence."""
        if self._start <= start and end <= self.end:
            return self._buffer[start - self._start : end - self._start]
        samples = np.zeros(end - start, np.float32)
        first, last = max(start, self._start), min(end, self.end)
        if first < last:
            samples[first - start : last - start] = self.read(first, last)
        return samples
