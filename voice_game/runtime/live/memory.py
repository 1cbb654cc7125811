"""Gives freed memory back to the system."""

import ctypes
import time

_EVERY = 30.0  # Seconds.


class Sweeper:
    """glibc keeps the holes that sentences and utterances leave, and over hours they add up."""

    def __init__(self) -> None:
        self._trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
        self._due = time.monotonic() + _EVERY

    def sweep_if_due(self) -> None:
        if self._trim and time.monotonic() >= self._due:
            self._due = time.monotonic() + _EVERY
            self._trim(0)
