"""Makes one channel of several, so that a faulty one does not spoil the rest."""

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.noise import SILENCE, NoiseFloor
from voice_game.audio.samples import FRAMES_A_SECOND, Samples

# Lengths are in frames of 20 ms, and levels are ratios of power.
_REVIEW_EVERY = 10
_LOUD = 4.0  # Times a channel's noise. Only such frames show what the channels are worth.
_LEAST_EVIDENCE = 3
_SETTLING = 50
_MEMORY = 150
_HOLD = 150  # Each change upsets the echo canceller. One made on little evidence is held for less.
_FADE_SECONDS = 0.01

# The limit at which a fault is found, and the one at which it is over.
_HISSING = (4.0, 2.5)  # From 3 times the best channel's noise, the average is the worse of the two.
_OPPOSED = (-0.7, 0.0)  # Correlation with the best channel.
_DEAD = (0.01, 0.05)  # Of the best channel's sound.


class ChannelMixer:
    """The plain average, less any channel that hisses, and with any opposed one turned over.

    Until something is heard, a good channel beside a dead one looks like a hissing one beside a
    good one. So nothing changes before that.
    """

    def __init__(self) -> None:
        self._start(1)

    def mix(self, block: Samples, rate: int) -> Samples:
        """Mono, from a column for each channel. A block is judged before any of it is mixed."""
        if block.shape[1] == 1:
            return block[:, 0].copy()
        if block.shape[1] != len(self._weights):
            self._start(block.shape[1])
        self._blocks += 1
        if self._blocks % _REVIEW_EVERY and len(block) and self._is_as_usual(block):
            return np.asarray(block.dot(self._weights))
        before, under_way = self._weights, self._noise.frames > 0
        size = max(rate // FRAMES_A_SECOND, 2)
        frames = block[: len(block) // size * size].reshape(-1, size, block.shape[1])
        with np.errstate(all="ignore"):  # Samples that are not numbers are for the caller to find.
            steps = range(0, len(frames), _REVIEW_EVERY)
            heard = [self._learn(frames[first : first + _REVIEW_EVERY]) for first in steps]
            if any(heard) and self._evidence >= _LEAST_EVIDENCE and self._noise.frames > self._held:
                self._choose()
            mixed: Samples = block @ self._weights
            if under_way and before is not self._weights:
                start = block[: round(_FADE_SECONDS * rate)]
                fade = np.linspace(1, 0, len(start), dtype=np.float32)
                mixed[: len(start)] += start @ (before - self._weights) * fade
        return mixed

    def _start(self, channels: int) -> None:
        self._weights: Samples = np.full(channels, 1 / channels, np.float32)
        self._signs = np.ones(channels)
        self._hissing, self._dead = np.zeros((2, channels), bool)
        self._noise = NoiseFloor(channels)
        self._loud = np.zeros((channels, channels))  # The covariance of the latest loud frames.
        self._evidence = self._held = self._reviewed = self._blocks = 0

    def _is_as_usual(self, block: Samples) -> bool:
        """Whether each channel holds only its noise. Few such blocks are worth the CPU to study."""
        energies = np.einsum("ij,ij->j", block, block).tolist()
        return self._noise.frames > _SETTLING and all(
            noise / _LOUD <= energy / len(block) <= _LOUD * noise
            for energy, noise in zip(energies, self._noise.power.tolist(), strict=True)
        )

    def _learn(self, frames: Samples) -> bool:
        """Whether any of these frames was loud."""
        rows = np.array(frames.transpose(0, 2, 1), order="C")
        rows -= rows.mean(axis=2, keepdims=True)
        covariances = rows @ rows.transpose(0, 2, 1) / rows.shape[2]
        powers = covariances.diagonal(axis1=1, axis2=2)
        total = powers.sum(axis=1)
        usable = (total > SILENCE) & (total < np.inf)  # Padding says nothing about the noise.
        if not usable.any():
            return False
        self._noise.add(powers[usable])
        if self._noise.frames - self._reviewed >= min(self._reviewed, _REVIEW_EVERY):
            self._reviewed = self._noise.frames
            self._noise.review()
        loud = covariances[usable & (powers > _LOUD * self._noise.power + SILENCE).any(axis=1)]
        for covariance in loud:
            self._evidence += 1
            self._loud += (covariance - self._loud) / min(self._evidence, _MEMORY)
        return len(loud) > 0

    def _choose(self) -> None:
        noise, power = self._noise.power + SILENCE, self._loud.diagonal()
        sound = np.maximum(power - noise, SILENCE)
        clarity = sound / noise
        # A broken channel's faint crackle is clear too, so the best must be among the loudest.
        loudest = (sound * _LOUD >= sound.max()) & (power >= _DEAD[0] * power[~self._hissing].max())
        if not loudest.any():
            return
        best = np.argmax(clarity * loudest)
        worse = np.minimum(noise / noise[best], clarity[best] / clarity)
        self._hissing = worse > _limits(_HISSING, self._hissing)
        self._dead = power < sound[best] * _limits(_DEAD, self._dead)
        good = ~(self._dead | self._hissing)
        likeness = self._loud[best] / np.sqrt(sound[best] * sound)
        signs = np.where(likeness < _limits(_OPPOSED, self._signs != self._signs[best]), -1, 1)
        first = np.argmax(good)  # It stays the way up that it was.
        self._signs = np.where(good, signs * signs[first] * self._signs[first], self._signs)
        # A dead channel does no harm in the sum, and may be somebody who has not spoken yet.
        weights = (self._signs * ~self._hissing / good.sum()).astype(np.float32)
        if not np.array_equal(weights, self._weights):
            self._weights = weights
            self._held = self._noise.frames + min(self._evidence, _HOLD)


def _limits(pair: tuple[float, float], faulty: NDArray[np.bool_]) -> NDArray[np.float64]:
    found, over = pair
    return np.where(faulty, over, found)
