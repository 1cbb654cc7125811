"""Running estimates, by band, of the room's noise and of the echo that cancelling leaves."""

import numpy as np

from voice_game.hearing.echo.bands import BANDS, WIDTHS
from voice_game.hearing.echo.resampler import Samples

_BLOCK = 3  # Frames.
_BLOCKS = 60
_DEGREES = 0.6 * _BLOCK * WIDTHS
# How far the least of that many blocks of steady noise falls short of their mean.
_LEAST_OF_NOISE = ((1 - 1 / (9 * _DEGREES) - 0.75 / np.sqrt(_DEGREES)) ** 3).astype(np.float32)

_LEAK_FRAMES = 200
_LEAK_QUANTILE = 0.7
_REVIEW_EVERY = 10


class NoiseFloor:
    """The quietest that each band has been in the last few seconds."""

    def __init__(self) -> None:
        self.power: Samples = np.ones(BANDS, np.float32)  # Until it is known, nothing exceeds it.
        self._blocks = np.full((_BLOCKS, BANDS), np.inf, np.float32)
        self._block: list[Samples] = []
        self._count = 0

    def add(self, power: Samples, echo: Samples | float = 0.0) -> None:
        """A band that may hold this much echo can lower the floor, but not raise it."""
        self._block.append(power)
        if len(self._block) < _BLOCK:
            return
        mean, self._block = sum(self._block) / _BLOCK, []
        oldest = self._blocks[self._count % _BLOCKS]
        oldest[:] = np.where(echo > self.power, np.minimum(oldest, mean), mean)
        self._count += 1
        self.power = self._blocks.min(axis=0) / _LEAST_OF_NOISE


class Leak:
    """How much echo usually outlives the canceller, from two causes.

    One part follows the played sound. Distortion grows much faster, and follows its cube.
    """

    def __init__(self) -> None:
        self.frames = 0
        self._shares = np.zeros((2, BANDS), np.float32)
        self._left = np.zeros((_LEAK_FRAMES, BANDS), np.float32)
        self._causes = np.zeros((_LEAK_FRAMES, 2, BANDS), np.float32)

    def expected(self, causes: Samples) -> Samples:
        """`causes` has two rows: the power of the played sound, and that of its cube."""
        expected: Samples = (self._shares * causes).max(axis=0)
        return expected

    def add(self, left: Samples, causes: Samples) -> None:
        slot = self.frames % _LEAK_FRAMES
        self._left[slot], self._causes[slot] = left, causes
        self.frames += 1
        if self.frames % _REVIEW_EVERY == 0:
            self._review(self._left[: self.frames], self._causes[: self.frames])

    def _review(self, left: Samples, causes: Samples) -> None:
        loudest = np.argsort(-causes[:, 1].sum(axis=1))[: len(left) // 5]
        self._shares[0] = _usual(left / causes[:, 0])
        self._shares[1] = _usual(left[loudest] / causes[loudest, 1])


def _usual(shares: Samples) -> Samples:
    """A quantile, so that a child's short call does not count."""
    rank = int(len(shares) * _LEAK_QUANTILE)
    usual: Samples = np.partition(shares, rank, axis=0)[rank]
    return usual
