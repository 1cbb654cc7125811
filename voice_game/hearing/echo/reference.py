"""What the speaker played, on the microphone's clock."""

import numpy as np
import numpy.typing as npt

from voice_game.hearing.echo.resampler import PromptResampler, Samples

Flags = npt.NDArray[np.bool_]

RATE = 16_000
FRAME = 320
FRAMES_A_SECOND = RATE // FRAME

_SLACK_SECONDS = 2
_MOST_SLACK = 2 * FRAME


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
