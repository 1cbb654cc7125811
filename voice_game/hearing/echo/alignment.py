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
_TAPER = np.hanning(FRAME).astype(np.float32)
_RADIANS = np.linspace(0, np.pi, FRAME // 2 + 1, dtype=np.float32)  # A sample, in each bin.
_NEIGHBOURS = np.full(5, 1 / 5, np.float32)
_NEVER_CANCELLED = 0.01  # Of the echo's power.
_REPEATED = 4.0  # So many frames share their errors, which come from the same filter.
_USUAL_DRIFT = 2e-4
_MOST_DRIFT = 1e-3
_JITTER = 1e-6  # The variance that each sample adds to the offset,
_WANDER = 1e-15  # and to the drift.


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
    """Cheap crystals disagree by a sample or two in every second, which undoes a canceller.

    A Kalman filter over the offset and the drift. It is quick while the drift is unknown, and
    coasts while somebody drowns the echo.
    """

    def __init__(self) -> None:
        self._anchor = 0
        self._offset = 0.0
        self._drift = 0.0
        self.doubt()

    def doubt(self) -> None:
        """Be ready to learn the drift afresh."""
        self._doubt = np.diag([0.0, _USUAL_DRIFT**2])  # The covariance of offset and drift.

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
        """Take one frame's echo, as it was predicted, and what was left without it."""
        elapsed = max(heard_at - self._anchor, 0)
        step = np.array([[1, elapsed], [0, 1]])
        doubt = step @ self._doubt @ step.T + np.diag([_JITTER, _WANDER]) * elapsed
        early, precision = _earliness(echo, rest)
        gain = doubt[0] * precision / (1 + doubt[0, 0] * precision)
        self._doubt = doubt - np.outer(gain, doubt[0])
        self.set(heard_at, self.place(heard_at) + float(gain[0]) * early)
        self._drift = min(max(self._drift + float(gain[1]) * early, -_MOST_DRIFT), _MOST_DRIFT)


def _earliness(echo: Samples, rest: Samples) -> tuple[float, float]:
    """By how many samples the echo came early, and one over the variance of that.

    An early echo leaves its own slope behind. A pitch counts for less the more else is left there,
    so the gaps in a voice are enough.
    """
    predicted, left = np.fft.rfft(np.stack([echo, rest]) * _TAPER)
    power = np.abs(predicted) ** 2
    masking = np.convolve(np.abs(left) ** 2, _NEIGHBOURS, "same") + _NEVER_CANCELLED * power
    weights = _RADIANS / (masking + _TINY)
    information = float(weights @ (_RADIANS * power)) + _TINY
    return float(weights @ (left * predicted.conj()).imag) / information, information / _REPEATED
