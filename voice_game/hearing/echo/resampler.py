"""Resampling that keeps up with an echo."""

import numpy as np
import numpy.typing as npt
import soxr

Samples = npt.NDArray[np.float32]

_FILTER_SECONDS = 0.002
_CUTOFF = 0.47  # Of the lower of the two rates.


class PromptResampler:
    """Resamples a stream with a millisecond's lag.

    soxr's better qualities hold back up to 40 ms, by which time the echo has come and gone.
    Its quickest holds back nothing but has no filter against aliasing, so one is added here.
    """

    def __init__(self, source_rate: int, target_rate: int) -> None:
        half = round(source_rate * _FILTER_SECONDS / 2)
        cutoff = _CUTOFF * min(source_rate, target_rate) / source_rate
        taps = np.sinc(2 * cutoff * np.arange(-half, half + 1)) * np.hamming(2 * half + 1)
        self._taps = (taps / taps.sum()).astype(np.float32)
        self._history = np.zeros(2 * half, np.float32)
        self._stream = soxr.ResampleStream(source_rate, target_rate, 1, quality="QQ")

    def resample(self, samples: Samples) -> Samples:
        if not len(samples):
            return samples
        joined = np.concatenate([self._history, samples])
        self._history = joined[len(samples) :]
        filtered = np.convolve(joined, self._taps, "valid") if joined.any() else samples
        resampled: Samples = self._stream.resample_chunk(filtered)
        return resampled
