"""Sounds with which a child may answer, and of which there are no recordings."""

import numpy as np

from voice_game.audio.samples import RATE, Samples

_HOP = 64  # So short that a spectrum holds the vowel and not the pitch.
_WINDOW = np.hanning(2 * _HOP + 1)[:-1]
_HUM_SECONDS = 0.6
_HUM_HERTZ = (180, 350)
_HARMONICS = np.arange(1, 7)[:, None]


def whispered(word: Samples, chance: np.random.Generator) -> Samples:
    """Noise with the word's changing spectrum."""
    hops = np.pad(word, (_HOP, _HOP + -len(word) % _HOP)).reshape(-1, _HOP)
    sizes = np.abs(np.fft.rfft(np.hstack([hops[:-1], hops[1:]]) * _WINDOW))
    pieces = np.fft.irfft(sizes * np.exp(2j * np.pi * chance.random(sizes.shape))) * _WINDOW
    return np.asarray(pieces[:-1, _HOP:] + pieces[1:, :_HOP], np.float32).ravel()


def hum(chance: np.random.Generator) -> Samples:
    """A note that slides a little, through closed lips."""
    length = round(_HUM_SECONDS * RATE)
    hertz = chance.uniform(*_HUM_HERTZ) * np.linspace(1, chance.uniform(0.85, 1.15), length)
    note = (np.sin(2 * np.pi * _HARMONICS * hertz.cumsum() / RATE) / _HARMONICS**2).sum(axis=0)
    return np.asarray(note * np.hanning(length) ** 0.5, np.float32)
