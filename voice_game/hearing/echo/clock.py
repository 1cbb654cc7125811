"""Keeps the played sound in step with its echo, when speaker and microphone have two clocks."""

import math

import numpy as np

from voice_game.hearing.echo.resampler import Samples
from voice_game.hearing.echo.tape import FRAME, Tape

_REACH = 12  # Samples either side from which one that lies between two is made.
_TAPS = np.arange(1 - _REACH, _REACH + 1, dtype=np.float32)
_PHASE_GAIN = 0.3
_RATE_GAIN = 0.01
_DISTRUST = 30.0  # A frame counts for half when what is left is this much weaker than the echo.
_MOST_DRIFT = 1e-3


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

    def read(self, played: Tape, heard_at: int, length: int) -> Samples:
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
