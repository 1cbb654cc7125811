"""Lines the played sound up with its echo: finds the delay, and follows the clocks' drift."""

import math

import numpy as np

from voice_game.audio.ring_buffer import RingBuffer
from voice_game.audio.samples import FRAME, RATE, Samples

_HOP = 512
_WINDOW = np.sin(np.pi * (np.arange(2 * _HOP) + 0.5) / (2 * _HOP)).astype(np.float32)
_HERTZ = np.fft.rfftfreq(2 * _HOP, 1 / RATE)
_BAND = ((_HERTZ > 200) & (_HERTZ < 5000)).astype(np.float32)
_FAINT = 0.05  # Of the mean magnitude. What is fainter than this is mostly noise.
_CHANCE = 8.0  # Over the root of the samples compared, the likeness that chance gives.
_TINY = 1e-12

_REACH = 12  # Samples either side from which one that lies between two is made.
_TAPS = np.arange(1 - _REACH, _REACH + 1, dtype=np.float32)
_PHASE_GAIN = 0.3
_RATE_GAIN = 0.01
_DISTRUST = 30.0  # A frame counts for half when what is left is this much weaker than the echo.
_MOST_DRIFT = 1e-3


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


class EchoClock:
    """A phase-locked loop. Cheap crystals disagree by a sample or two in every second."""

    def __init__(self) -> None:
        self._anchor = 0
        self._offset = 0.0
        self._drift = 0.0

    def place(self, heard_at: int) -> float:
        """The number of the played sample that goes with this heard one."""
        return heard_at + self._offset + self._drift * (heard_at - self._anchor)

    def set(self, heard_at: int, played_at: float) -> None:
        self._anchor, self._offset = heard_at, played_at - heard_at

    def read(self, played: RingBuffer, heard_at: int, length: int) -> Samples:
        """The played sound that goes with this stretch of the heard."""
        place = self.place(heard_at)
        whole = math.floor(place)
        times = _TAPS - np.float32(place - whole)
        taps = np.sinc(times) * np.cos(times * np.float32(np.pi / 2 / _REACH)) ** 2
        return np.correlate(played.read(whole + 1 - _REACH, whole + length + _REACH), taps)

    def follow(self, heard_at: int, echo: Samples, rest: Samples) -> None:
        """An echo that comes early or late leaves its own slope behind when it is subtracted."""
        slope, sharp = np.diff(echo, 2), np.diff(rest)[1:]
        slope = (slope[1:] + slope[:-1]) / 2
        early = float(slope @ sharp[:-1]) / (
            float(slope @ slope + _DISTRUST * sharp @ sharp) + 1e-9
        )
        self.set(heard_at, self.place(heard_at) + _PHASE_GAIN * early)
        self._drift = min(max(self._drift + _RATE_GAIN * early / FRAME, -_MOST_DRIFT), _MOST_DRIFT)
