"""Speex's linear echo canceller, from the system's libspeexdsp."""

import ctypes
import functools
import weakref

import numpy as np

from voice_game.hearing.echo.reference import FRAME, RATE
from voice_game.hearing.echo.resampler import Samples

_NAMES = ("libspeexdsp.so.1", "libspeexdsp.1.dylib")
_SET_SAMPLING_RATE = 24
_FULL_SCALE = 32_000  # Speex stops adapting at anything louder.


def available() -> bool:
    return _library() is not None


class SpeexCanceller:
    """Learns how `frames` frames of played sound reach the microphone, and subtracts them."""

    def __init__(self, frames: int) -> None:
        library = _library()
        if library is None:
            raise OSError("libspeexdsp is not installed")
        self._cancel = library.speex_echo_cancellation
        self._state = ctypes.c_void_p(library.speex_echo_state_init(FRAME, frames * FRAME))
        weakref.finalize(self, library.speex_echo_state_destroy, self._state).atexit = False
        library.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(RATE)))
        self._buffers = np.zeros((3, FRAME), np.int16)
        self._pointers = [ctypes.c_void_p(row.ctypes.data) for row in self._buffers]

    def cancel(self, microphone: Samples, played: Samples) -> Samples:
        """One frame of the microphone, less the echo. Both frames must be within -1 to 1."""
        self._buffers[0] = microphone * _FULL_SCALE
        self._buffers[1] = played * _FULL_SCALE
        self._cancel(self._state, *self._pointers)
        cleaned: Samples = self._buffers[2] * np.float32(1 / _FULL_SCALE)
        return cleaned


@functools.cache
def _library() -> ctypes.CDLL | None:
    for name in _NAMES:
        try:
            library = ctypes.CDLL(name)
        except OSError:
            continue
        library.speex_echo_state_init.restype = ctypes.c_void_p
        return library
    return None
