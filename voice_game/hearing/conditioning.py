"""Makes an utterance what the recogniser was trained on: centred, loud enough and clean."""

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import FRAME, RATE, Samples
from voice_game.hearing.utterance import Utterance

LOOK_AHEAD = 2  # Frames either side of a stretch that bear on how it is cleaned.

_TARGET_DB = -17.0  # For the loudest vowel. A quiet microphone's words are otherwise lost.
_MOST_GAIN_DB = 50.0
_CLEAN_DB = 28.0  # A voice this far above the room gains nothing from removing noise.
_LEAST_ROOM_TONE = 6  # Frames.
_STALE_DB = 8.0
# Stands in for digital silence, which no model was trained on. It is fixed so that results repeat.
_DITHER = np.random.default_rng(0).normal(0, 1e-4, 50 * FRAME).astype(np.float32)

# Noise is removed by spectral subtraction, in mel bands.
_MARGIN = LOOK_AHEAD * FRAME

_HOP = FRAME // 2
_WINDOW = np.sqrt(np.hanning(FRAME + 1)[:-1]).astype(np.float32)
_SPECTRUM = 512
_BAND_COUNT = 40
_SMOOTHING = 5  # Spectra. With fewer, what is left of the noise warbles.
_OVERSUBTRACTION = 1.2
_LEAST_POWER_KEPT = 0.01


class Conditioning:
    """Set from the utterance so far, and then the same for the rest of it."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._offset = utterance.samples().mean()
        self._gain_db = self._wanted_gain_db()
        self._noise_db = utterance.noise
        tone = utterance.room_tone() if self._is_noisy() else []
        enough = len(tone) >= _LEAST_ROOM_TONE
        self._noise = noise_profile(np.concatenate(tone)) if enough else None

    def is_stale(self) -> bool:
        """Whether the voice, or the room, has turned out much louder than it first seemed."""
        noisier = self._utterance.noise > self._noise_db + _STALE_DB and self._is_noisy()
        return noisier or self._gain_db > self._wanted_gain_db() + _STALE_DB

    def samples(self, start: int, end: int) -> Samples:
        frames = self._utterance.frames
        if self._noise is None:
            clean = self._utterance.samples(start, end) - self._offset
        else:
            around = np.arange(start - LOOK_AHEAD, end + LOOK_AHEAD).clip(0, len(frames) - 1)
            noisy = np.concatenate([frames[index].samples for index in around]) - self._offset
            clean = denoised(noisy, self._noise)
        dither = _DITHER.take(np.arange(start * FRAME, end * FRAME), mode="wrap")
        return np.asarray(clean * 10 ** (self._gain_db / 20) + dither, np.float32)

    def _wanted_gain_db(self) -> float:
        return min(max(_TARGET_DB - self._utterance.loudness, 0), _MOST_GAIN_DB)

    def _is_noisy(self) -> bool:
        return self._utterance.loudness - self._utterance.noise < _CLEAN_DB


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
    """All but the LOOK_AHEAD at each end."""
    spectra = _spectra(samples)
    power = _smoothed(np.abs(spectra) ** 2 @ _BANDS) + 1e-20
    gains = np.sqrt(np.maximum(1 - _OVERSUBTRACTION * noise / power, _LEAST_POWER_KEPT))
    edge = _SMOOTHING // 2
    pieces = np.fft.irfft(spectra[edge:-edge] * (gains @ _BANDS.T))[:, :FRAME] * _WINDOW
    joined = (pieces[:-1, _HOP:] + pieces[1:, :_HOP]).ravel()
    spare = _MARGIN - (edge + 1) * _HOP
    return np.asarray(joined[spare:-spare], np.float32)


def _spectra(samples: Samples) -> NDArray[np.complexfloating]:
    halves = samples.reshape(-1, _HOP)
    return np.fft.rfft(np.hstack((halves[:-1], halves[1:])) * _WINDOW, _SPECTRUM)


def _smoothed(power: NDArray[np.floating]) -> NDArray[np.floating]:
    count = len(power) - _SMOOTHING + 1
    return np.asarray(np.mean([power[start : start + count] for start in range(_SMOOTHING)], 0))
