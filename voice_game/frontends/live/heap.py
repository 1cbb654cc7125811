"""Keeps glibc's heap at the size that play needs, for months on end."""

import ctypes
import gc
import math

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # From malloc.h.

_LARGE_BYTES = 2 << 20  # More than any one block of a decoder's.
# Decoders come and go with each game, and leave about half as much free. Handing that back would
# lower no peak, and the next reply would wait while it was fetched again.
_SPARE_BYTES = 40 << 20
_EVERY = 30.0  # Seconds, like the next.
_LONG_REST = 600.0


class _Mallinfo(ctypes.Structure):
    _fields_ = (("before", ctypes.c_int * 8), ("free_bytes", ctypes.c_int), ("after", ctypes.c_int))


class Heap:
    """Make it before starting any thread. With another C library it does nothing."""

    def __init__(self) -> None:
        libc = ctypes.CDLL(None)
        self._glibc = libc if hasattr(libc, "malloc_trim") else None
        self._due, self._rested_at = 0.0, math.inf
        self._has_garbage = False
        if self._glibc:
            libc.mallinfo.restype = _Mallinfo
            # With an arena each, every thread would keep room for the most that it ever needed.
            libc.mallopt(_M_ARENA_MAX, 1)
            # Left alone, this rises with each large block freed, and later ones stretch the heap.
            libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
            libc.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)

    def note_use(self, now: float) -> None:
        self._rested_at = now + _LONG_REST
        self._has_garbage = True

    def trim_if_due(self, now: float) -> bool:
        """Hand back the holes after a long rest, or if they are more than play will use again."""
        if not self._glibc or now < self._due:
            return False
        self._due = now + _EVERY
        if self._has_garbage:  # Python would wait for much more of it, and take more room.
            self._has_garbage = False
            gc.collect()
        if now >= self._rested_at:
            self._rested_at = math.inf
        elif self._glibc.mallinfo().free_bytes <= _SPARE_BYTES:
            return False
        return bool(self._glibc.malloc_trim(0))
