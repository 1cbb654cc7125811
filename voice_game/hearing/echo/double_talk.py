"""Double-talk detection: decides whether sound that the canceller left is a player's."""

import math
from collections import deque
from enum import Enum, auto

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.hearing.echo.path import EchoPath
from voice_game.hearing.echo.residual import Analysis

# Lengths are in frames of 20 ms.
_ONSET, _ONSET_WITHIN = 3, 5
_LOOK_EVERY = 5
_CERTAIN = 3
_ENOUGH_TO_ADMIT = 15
_ENOUGH_TO_COMPARE = 25
_SHORT_HUSH = 3
_HANGOVER = 15
_LONGEST_DOUBT = 100

_CHANCE = 1.2  # Over the frames compared, a squared correlation that a voice seldom reaches.


class Stage(Enum):
    NONE = auto()
    ECHO_LIKE = auto()
    SUSPECTED = auto()  # Enough to stop the narration for.
    ADMITTED = auto()  # Enough to pass to the listener.


class DoubleTalkDetector:
    """A turned volume knob, a moved speaker and lost samples all look like a voice at first."""

    def __init__(self, path: EchoPath) -> None:
        self.stage = Stage.NONE
        self.frames = 0
        self._path = path
        self._recent: deque[Analysis] = deque(maxlen=_ENOUGH_TO_COMPARE + _LOOK_EVERY)
        self._onset: deque[bool] = deque(maxlen=_ONSET_WITHIN)
        self._quiet = self._certain = 0

    @property
    def loudness(self) -> float:
        """Of the last syllable or two, in dB."""
        power = max((analysis.power for analysis in self._recent), default=0.0)
        return 10 * math.log10(power) if power and self.stage is not Stage.NONE else -math.inf

    @property
    def span(self) -> int:
        """How many of its latest frames are remembered."""
        return min(self.frames, len(self._recent))

    def reset(self, stage: Stage = Stage.NONE) -> None:
        self.stage = stage
        self.frames = self._quiet = self._certain = 0
        self._onset.clear()

    def follow(self, analysis: Analysis, end: int) -> bool:
        """Take the frame before `end`. True if the sound has proved to be the speaker's own."""
        self._recent.append(analysis)
        self._onset.append(analysis.voice)
        if self.stage is Stage.NONE:
            if not (analysis.burst or (analysis.voice and sum(self._onset) >= _ONSET)):
                return False
            self.reset(Stage.ECHO_LIKE)
            self.frames = _LOOK_EVERY - 1
        self.frames += 1
        going_on = analysis.certain if self.stage is Stage.ADMITTED else analysis.voice
        self._quiet = 0 if going_on else self._quiet + 1
        self._certain += _CERTAIN if analysis.burst else analysis.certain
        if self.frames % _LOOK_EVERY == 0 and self._look(end):
            return True
        doubted_too_long = self.frames > _LONGEST_DOUBT and self.stage is not Stage.ADMITTED
        if self._quiet > _HANGOVER or doubted_too_long:
            self.reset()
        return False

    def _look(self, end: int) -> bool:
        if self.stage is Stage.ADMITTED:
            due = self.frames % _ENOUGH_TO_COMPARE == 0
            return due and self._path.explains(end - self.span, self._rest())
        if self._follows_echo():
            self.stage = Stage.ECHO_LIKE
            return self.frames >= _ENOUGH_TO_ADMIT
        self.stage = Stage.SUSPECTED
        over = self._quiet >= _SHORT_HUSH
        if self._certain < _CERTAIN or not (over or self.frames >= _ENOUGH_TO_ADMIT):
            return False
        if self._path.explains(end - self.span, self._rest()):
            return over or self.frames >= _ENOUGH_TO_COMPARE
        self.stage = Stage.ADMITTED
        return False

    def _rest(self) -> Samples:
        return np.concatenate([analysis.rest for analysis in self._recent][-self.span :])

    def _follows_echo(self) -> bool:
        """Whether the sound is just more or less of the echo that was subtracted."""
        echo = np.diff(np.concatenate([analysis.echo for analysis in self._recent][-self.span :]))
        rest = np.diff(self._rest())
        return bool((rest @ echo) ** 2 > _CHANCE / self.span * (rest @ rest) * (echo @ echo))
