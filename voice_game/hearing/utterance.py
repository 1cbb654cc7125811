"""One stretch of sound, from its onset until the listener has decided what it was."""

from collections.abc import Iterable

import numpy as np

from voice_game.hearing.front_end import FRAME_SECONDS, Frame, Samples

_TAIL_DB = 27.0  # This far below the voice is only its reverberation.
_FOREGROUND_DB = 12.0  # This far below the voice is somebody else, further off.
_LULL_ALLOWANCE = 0.45  # Seconds for which a voice may stay that low between its own vowels.
_SUSTAINED = 3  # Frames. A level held for less is a knock, not a voice.


class Utterance:
    def __init__(self, lead_in: Iterable[Frame], quiet_before: float) -> None:
        self.frames = list(lead_in)
        self.quiet_before = quiet_before  # Seconds since talk was last heard.
        self.onset = len(self.frames)
        self.peak = -np.inf  # Of the vowels.
        self.sound_until = self.onset
        self.voice_until = self.onset

    def add(self, frame: Frame) -> None:
        self.frames.append(frame)
        if not frame.audible:
            return
        sustained = min(recent.vowel for recent in self.frames[-_SUSTAINED:])
        self.peak = max(self.peak, sustained)
        if frame.level > self.peak - _TAIL_DB:
            self.sound_until = len(self.frames)
        if sustained > self.peak - _FOREGROUND_DB:
            self.voice_until = len(self.frames)

    @property
    def hush(self) -> float:
        """Seconds since there was any sound."""
        return (len(self.frames) - self.sound_until) * FRAME_SECONDS

    @property
    def pause(self) -> float:
        """Seconds for which the talker has been quiet, even if the room has not."""
        lull = (len(self.frames) - self.voice_until) * FRAME_SECONDS
        return max(self.hush, lull - _LULL_ALLOWANCE)

    @property
    def length(self) -> float:
        """Seconds from the first sound to the last."""
        return (self.sound_until - self.onset) * FRAME_SECONDS

    @property
    def prominence(self) -> float:
        """How far its loudest moment stands above the room, in dB."""
        return max(frame.above_noise for frame in self.frames[self.onset :])

    def samples(self, start: int = 0, end: int | None = None) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames[start:end]])

    def foreground(self) -> "np.typing.NDArray[np.bool_]":
        """For each frame, whether it holds a vowel of the nearest voice."""
        loud = np.array([f.audible and f.vowel > self.peak - _FOREGROUND_DB for f in self.frames])
        loud[: max(self.onset - 1, 0)] = False
        return loud
