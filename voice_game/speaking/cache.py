"""Keeps recent speech in memory, within a size limit."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

_Sound = NDArray[np.int16]

_ENTRY_OVERHEAD = 400  # Bytes, roughly, for a key and its place in the table.


class SpeechCache:
    """Forgets what was used longest ago. Safe to share between threads."""

    def __init__(self, limit_bytes: int) -> None:
        self._limit = limit_bytes
        self._entries: OrderedDict[Hashable, _Sound] = OrderedDict()
        self._lock = threading.Lock()
        self.size_bytes = 0

    def get(self, key: Hashable) -> _Sound | None:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, key: Hashable, samples: _Sound) -> None:
        with self._lock:
            if key in self._entries or _cost(samples) > self._limit:
                return
            self._entries[key] = samples
            self.size_bytes += _cost(samples)
            while self.size_bytes > self._limit:
                self.size_bytes -= _cost(self._entries.popitem(last=False)[1])


def _cost(samples: _Sound) -> int:
    return samples.nbytes + _ENTRY_OVERHEAD
