"""Finds the speaker's own waveform in what the microphone heard."""

import numpy as np

from voice_game.hearing.echo.resampler import Samples
from voice_game.hearing.echo.tape import RATE

_HOP = 512
_WINDOW = np.sin(np.pi * (np.arange(2 * _HOP) + 0.5) / (2 * _HOP)).astype(np.float32)
_HERTZ = np.fft.rfftfreq(2 * _HOP, 1 / RATE)
_BAND = ((_HERTZ > 200) & (_HERTZ < 5000)).astype(np.float32)
_FAINT = 0.05  # Of the mean magnitude. What is fainter than this is mostly noise.
_CHANCE = 8.0  # Over the root of the samples compared, the likeness that chance gives.
_TINY = 1e-12


def locate(heard: Samples, played: Samples) -> int | None:
    """Where in the played sound, which is the longer, the heard sound starts, if anywhere."""
    heard, played = _whitened(heard), _whitened(played)
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    correlation = np.abs(np.fft.irfft(cross, size)[: len(played) - len(heard) + 1])
    lag = int(correlation.argmax())
    likeness = float(correlation[lag] / (heard @ heard + _TINY))
    return lag if likeness > _CHANCE / len(heard) ** 0.5 else None


def _whitened(samples: Samples) -> Samples:
    """Equally loud at every moment and pitch, or else any two vowels would look alike."""
    padded = np.zeros((len(samples) // _HOP + 3) * _HOP, np.float32)
    padded[_HOP : _HOP + len(samples)] = samples - samples.mean()
    hops = padded.reshape(-1, _HOP)
    spectra = np.fft.rfft(np.hstack([hops[:-1], hops[1:]]) * _WINDOW) * _BAND
    sizes = np.abs(spectra)
    pieces = np.fft.irfft(spectra / (sizes + _FAINT * sizes.mean() + _TINY)) * _WINDOW
    return np.asarray(pieces[:-1, _HOP:] + pieces[1:, :_HOP], np.float32).ravel()[: len(samples)]
