"""Takes the room's steady noise out of an utterance, by spectral subtraction in mel bands."""

import numpy as np
from numpy.typing import NDArray

from voice_game.hearing.front_end import FRAME, RATE, Samples

MARGIN = 2 * FRAME  # Samples either side of a stretch that bear on how it is cleaned.

_HOP = FRAME // 2
_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1]).astype(np.float32)
_SPECTRUM = 512
_BAND_COUNT = 40
_SMOOTHING = 5  # Spectra. With fewer, what is left of the noise warbles.
_OVERSUBTRACTION = 1.2
_LEAST_POWER_KEPT = 0.01


def _mel_bands() -> Samples:
    """Triangles that sum to one at every frequency."""
    mels = np.log1p(np.fft.rfftfreq(_SPECTRUM, 1 / RATE) / 700)
    positions = mels / mels[-1] * (_BAND_COUNT - 1)
    distances = np.abs(positions[:, None] - np.arange(_BAND_COUNT))
    return np.asarray(np.maximum(1 - distances, 0), np.float32)


_BANDS = _mel_bands()


def noise_profile(room: Samples) -> Samples:
    """The power in each band of a room in which, at least half the time, nobody speaks."""
    power = np.abs(_spectra(room - room.mean())) ** 2 @ _BANDS
    return np.asarray(np.median(_smoothed(power), axis=0), np.float32)


def denoised(samples: Samples, noise: Samples) -> Samples:
    """All but the MARGIN at each end."""
    spectra = _spectra(samples)
    power = _smoothed(np.abs(spectra) ** 2 @ _BANDS) + 1e-20
    gains = np.sqrt(np.maximum(1 - _OVERSUBTRACTION * noise / power, _LEAST_POWER_KEPT))
    edge = _SMOOTHING // 2
    pieces = np.fft.irfft(spectra[edge:-edge] * (gains @ _BANDS.T))[:, :FRAME] * _WINDOW
    joined = (pieces[:-1, _HOP:] + pieces[1:, :_HOP]).ravel()
    spare = MARGIN - (edge + 1) * _HOP
    return np.asarray(joined[spare:-spare], np.float32)


def _spectra(samples: Samples) -> NDArray[np.complexfloating]:
    halves = samples.reshape(-1, _HOP)
    return np.fft.rfft(np.hstack((halves[:-1], halves[1:])) * _WINDOW, _SPECTRUM)


def _smoothed(power: NDArray[np.floating]) -> NDArray[np.floating]:
    count = len(power) - _SMOOTHING + 1
    return np.asarray(np.mean([power[start : start + count] for start in range(_SMOOTHING)], 0))
