"""Cuts the microphone's samples into frames, and tells sound from the room's own noise."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 320
FRAME_SECONDS = FRAME / RATE

_WINDOW = np.hanning(512).astype(np.float32)
_BAND_EDGES_HZ = (150, 400, 700, 1100, 1600, 2300, 3200, 4400, 5800, 7600)
_VOWEL_BANDS = slice(0, 4)
_DC_TRACKING = 0.02

_SILENCE = 1e-10  # The power in a band that a 16-bit microphone cannot go below.
_HISTORY = 200  # Frames from which the noise is estimated,
_NOISE_QUANTILE = 0.25  # as the level that this share of them stays under,
_NOISE_BIAS = 1.4  # which is this much less than the mean.
_ASSUMED_QUIET = 20  # Frames of silence taken to precede the first, which may be mid-word.
_REVIEW_EVERY = 5
_STEADY_FRAMES = 20
_STEADY_DB = 2.6  # The spread within a band, in noise; speech varies more.
_AUDIBLE = 0.9  # Mean log-likelihood ratio of sound to noise, over the bands.


class Frame(NamedTuple):
    samples: Samples
    audible: bool
    level: float  # dB below full scale.
    vowel: float  # The same, of the low bands where a voice is strong and a clink is not.
    above_noise: float  # dB.


def _band_matrix() -> Samples:
    frequencies = np.fft.rfftfreq(len(_WINDOW), 1 / RATE)
    edges = np.array(_BAND_EDGES_HZ)[:, None]
    inside = (frequencies >= edges[:-1]) & (frequencies < edges[1:])
    return np.asarray(inside * 2 / (len(_WINDOW) * np.sum(_WINDOW**2)), np.float32)


_BANDS = _band_matrix()


def decibels(power: float) -> float:
    return 10 * float(np.log10(power + _SILENCE))


class FrontEnd:
    def __init__(self) -> None:
        self._pending = np.zeros(0, np.float32)
        self._recent = np.zeros(len(_WINDOW), np.float32)
        self._offset: float | None = None
        self._history = np.full((_HISTORY, len(_BANDS)), _SILENCE, np.float32)
        self._count = _ASSUMED_QUIET
        self._noise = self._history[0].copy()
        self.noise_level = decibels(self._noise.sum())

    def frames(self, samples: Samples) -> Iterator[Frame]:
        joined = np.concatenate((self._pending, samples), dtype=np.float32)
        whole = len(joined) - len(joined) % FRAME
        self._pending = joined[whole:]
        for start in range(0, whole, FRAME):
            yield self._measure(self._centre(joined[start : start + FRAME]))

    def _centre(self, samples: Samples) -> Samples:
        """Remove a DC offset. Samples that are not numbers become silence."""
        mean = float(samples.sum()) / FRAME
        if not abs(mean) <= 1:
            return np.zeros(FRAME, np.float32)
        offset = mean if self._offset is None else self._offset
        self._offset = offset + _DC_TRACKING * (mean - offset)
        return samples - np.float32(self._offset)

    def _measure(self, samples: Samples) -> Frame:
        self._recent = np.concatenate((self._recent[FRAME:], samples))
        power = _BANDS @ np.abs(np.fft.rfft(self._recent * _WINDOW)) ** 2 + _SILENCE
        self._history[self._count % _HISTORY] = power
        self._count += 1
        if self._count % _REVIEW_EVERY == 0:
            self._review_noise()
        ratio = np.maximum(power / self._noise, 1)
        likelihood = float((ratio - np.log(ratio)).sum()) / len(ratio) - 1
        level = decibels(power.sum())
        vowel = decibels(power[_VOWEL_BANDS].sum())
        return Frame(samples, likelihood > _AUDIBLE, level, vowel, level - self.noise_level)

    def _review_noise(self) -> None:
        known = self._history[: self._count]
        latest = self._history.take(range(self._count - _STEADY_FRAMES, self._count), 0, mode="wrap")
        louder = latest.sum() > 2 * _STEADY_FRAMES * self._noise.sum()
        if louder and 10 * np.log10(latest).std(axis=0).mean() < _STEADY_DB:
            # A fan has come on: there is no need to wait for the history to fill with it.
            known[:] = np.resize(latest, known.shape)
        rank = int(len(known) * _NOISE_QUANTILE)
        self._noise = np.partition(known, rank, axis=0)[rank] * _NOISE_BIAS
        self.noise_level = decibels(self._noise.sum())
