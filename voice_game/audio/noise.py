"""The room's noise in each band of a spectrum, and whether a sound stands out from it."""

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples

SILENCE = 1e-10
"""The power in a band that a 16-bit microphone cannot go below."""

STEADY_FRAMES = 20
"""A new, steady noise is known after this many frames."""

_HISTORY = 200  # Frames from which the noise is estimated,
_QUANTILE = 0.25  # as the level that this share of them stays under,
_BIAS = 1.4  # which is this much less than the mean.
_FAR_BELOW = 5.0  # Noise seldom falls to this many times less than its mean.
_FAN_RISE = 4.0  # Times the power.
_STEADY_DB = 2.2  # The spread within a band, in noise; speech varies more.
_AUDIBLE = 0.6  # Mean log-likelihood ratio of sound to background, over the bands.


def stands_out(power: Samples, background: Samples) -> NDArray[np.bool_]:
    """For each row of power by band, whether it holds more than this background."""
    ratio = np.maximum(power / background, 1)
    return np.asarray((ratio - np.log(ratio)).sum(axis=-1) > (1 + _AUDIBLE) * len(background))


class NoiseFloor:
    """Silence until it is first reviewed. `quiet` frames of that are taken to have gone before."""

    def __init__(self, bands: int, quiet: int = 0) -> None:
        self.frames = quiet
        self.power: Samples = np.zeros(bands, np.float32)
        self._history = np.full((_HISTORY, bands), SILENCE, np.float32)

    def add(self, power: Samples) -> None:
        """A row for each frame."""
        self._history[np.arange(self.frames, self.frames + len(power)) % _HISTORY] = power
        self.frames += len(power)

    def add_covered(self, power: Samples, cover: Samples) -> None:
        """One frame, which may hold this much of another sound.

        A covered band repeats an earlier frame, unless it shows that the floor is far too high.
        """
        earlier = self.frames % _HISTORY if self.frames >= _HISTORY else self.frames // 2
        covered = (cover > self.power) & (power * _FAR_BELOW > self.power) & (self.frames > 0)
        self.add(np.where(covered, self._history[earlier], power)[None])

    def review(self) -> None:
        """Bring `power` up to date, which costs far more than adding a frame."""
        known = self._history[: self.frames]
        rank = int(len(known) * _QUANTILE)
        noise = np.partition(known, rank, axis=0)[rank]
        latest = self._history[np.arange(self.frames - STEADY_FRAMES, self.frames) % _HISTORY]
        # In most bands, as a voice in a noisy room is fairly steady too, but fills only a few.
        risen = np.count_nonzero(latest.sum(axis=0) > _FAN_RISE * STEADY_FRAMES * noise)
        if risen >= len(noise) - 2 and _is_steady_noise(10 * np.log10(latest.clip(SILENCE))):
            # A fan has come on: there is no need to wait for the history to fill with it.
            known[:] = np.resize(latest, known.shape)
            noise = np.partition(known, rank, axis=0)[rank]
        self.power = noise * _BIAS


def _is_steady_noise(levels: Samples) -> bool:
    """A held vowel is steady too, but it drifts where noise flickers."""
    spread = levels.std(axis=0).mean()
    return bool(spread < _STEADY_DB and np.diff(levels, axis=0).std(axis=0).mean() > 1.1 * spread)
