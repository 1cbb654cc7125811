"""Changing a sound's rate: whole, or as a stream."""

import math

import numpy as np
import soxr

from voice_game.audio.samples import RATE, Samples

_FILTER_SECONDS = 0.003
_CUTOFF = 0.46  # Of the lower of the two rates.
_KAISER_BETA = 7.0


class PromptResampler:
    """A polyphase resampler for streams, which lags by under two milliseconds.

    soxr's better qualities hold back up to 40 ms, by which time the echo has come and gone,
    and its quickest adds errors that no echo canceller can follow.
    """

    def __init__(self, source_rate: int, target_rate: int) -> None:
        common = math.gcd(source_rate, target_rate)
        self._up, self._down = target_rate // common, source_rate // common
        width = round(source_rate * _FILTER_SECONDS)
        cutoff = _CUTOFF * min(source_rate, target_rate) / source_rate
        times = np.arange(width * self._up) / self._up - width / 2
        taps = 2 * cutoff * np.sinc(2 * cutoff * times) * np.kaiser(len(times), _KAISER_BETA)
        self._phases = taps.reshape(width, self._up).T[:, ::-1].astype(np.float32, order="C")
        self._history = np.zeros(width - 1, np.float32)
        self._next = 0  # Where the next output falls in the next input, in 1/up of a sample.

    def resample(self, samples: Samples) -> Samples:
        span = len(samples) * self._up
        places = range(self._next, span, self._down)
        self._next += len(places) * self._down - span
        joined = np.concatenate([self._history, samples], dtype=np.float32)
        self._history = joined[len(samples) :]
        if not (places and joined.any()):
            return np.zeros(len(places), np.float32)
        starts, phases = np.divmod(np.arange(places.start, span, self._down), self._up)
        windows = np.lib.stride_tricks.sliding_window_view(joined, self._phases.shape[1])
        resampled: Samples = np.einsum("ij,ij->i", windows[starts], self._phases[phases])
        return resampled


def resample(samples: Samples, rate: float, new_rate: float = RATE) -> Samples:
    return np.asarray(soxr.resample(samples, rate, new_rate), dtype=np.float32)
