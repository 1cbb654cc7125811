"""Gives freed memory back to the system."""

import ctypes

_EVERY = 30.0  # Seconds.


class Sweeper:
    """glibc keeps the holes that sentences and utterances leave, and over hours they add up."""

    def __init__(self) -> None:
        self._trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
        self._due = 0.0

    def sweep_if_due(self, now: float) -> None:
        if self._trim and now >= self._due:
            self._due = now + _EVERY
            self._trim(0)
