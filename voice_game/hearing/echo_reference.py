"""What the speaker played, on the microphone's clock."""

import numpy as np
import numpy.typing as npt
import soxr

Samples = npt.NDArray[np.float32]
Flags = npt.NDArray[np.bool_]

RATE = 16_000
FRAME = 320
FRAMES_A_SECOND = RATE // FRAME

_FILTER_SECONDS = 0.002
_CUTOFF = 0.45  # Of the lower of the two rates.
_SLACK_SECONDS = 2
_MOST_SLACK = 2 * FRAME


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


class Reference:
    """A queue of played samples, taken at the microphone's pace and never behind their echo."""

    def __init__(self, played_rate: int) -> None:
        self._resampler = PromptResampler(played_rate, RATE)
        self._samples: Samples = np.zeros(0, np.float32)
        self._words: Flags = np.zeros(0, np.bool_)
        self._least_waiting = np.inf
        self._taken = 0

    def add(self, samples: Samples, words: bool) -> None:
        resampled = self._resampler.resample(samples)
        self._samples = np.concatenate([self._samples, resampled])
        self._words = np.concatenate([self._words, np.full(len(resampled), words)])

    def take(self, count: int) -> tuple[Samples, Flags]:
        """The next samples, and which of them are words."""
        samples, words = self._samples[:count], self._words[:count]
        self._drop(count)
        if missing := count - len(samples):
            samples, words = np.pad(samples, (0, missing)), np.pad(words, (0, missing))
        self._shed_backlog(count)
        return samples, words

    def _shed_backlog(self, taken: int) -> None:
        """A queue that never empties means lost microphone samples, or a faster speaker clock."""
        self._least_waiting = min(self._least_waiting, len(self._samples))
        self._taken += taken
        if self._taken >= _SLACK_SECONDS * RATE:
            if self._least_waiting > _MOST_SLACK:
                self._drop(int(self._least_waiting))
            self._least_waiting, self._taken = np.inf, 0

    def _drop(self, count: int) -> None:
        self._samples, self._words = self._samples[count:], self._words[count:]
