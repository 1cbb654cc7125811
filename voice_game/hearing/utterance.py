"""One stretch of sound, from its onset until the listener has decided what it was."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import FRAME_SECONDS, Samples
from voice_game.hearing.vad import Frame

LEAD_IN = 10  # Frames kept from before a sound, as a soft consonant is not noticed at once.

_TAIL_DB = 25.0  # This far below the voice is only its reverberation.
_FOREGROUND_DB = 12.0  # This far below the voice is somebody else, further off.
_STRONG_DB = 9.0
_LEAP_DB = 3.0
# A television's vowels can be nearly as loud as hers, but not for most of a second together.
_STRETCH = np.hanning(47)[1:-1]
_STRETCH_DB = 6.0
_LULL_ALLOWANCE = 0.4  # Seconds for which a voice may stay that low between its own vowels.
_ROOM_DB = 3.0  # This close to the noise is the room alone.
_CLEAR_DB = 20.0  # Any closer, and the noise covers a voice's consonants.
_SUSTAINED = 3  # Frames. A level held for less is a knock, not a voice.


class Utterance:
    def __init__(self, before: Iterable[Frame]) -> None:
        self.frames = list(before)
        self.onset = len(self.frames)
        self.peak = -math.inf  # Of the vowels,
        self.loudness = -math.inf  # and of all sound, in dB.
        self.loudest = -math.inf  # A single frame, however brief the sound.
        self.prominence = 0.0  # How far its loudest moment stands above the room, in dB.
        self.sound_until = self.onset
        self.voice_until = self.onset
        self._louder_from = self.onset

    def add(self, frame: Frame) -> None:
        self.frames.append(frame)
        if not frame.audible:
            return
        latest = self.frames[-_SUSTAINED:]
        vowel = min(recent.vowel for recent in latest)
        if vowel > self.peak + _LEAP_DB:
            self._louder_from = len(self.frames)
        self.peak = max(self.peak, vowel)
        self.loudness = max(self.loudness, min(recent.level for recent in latest))
        self.loudest = max(self.loudest, frame.level)
        self.prominence = max(self.prominence, frame.level - frame.noise)
        if frame.level > self.peak - _TAIL_DB:
            self.sound_until = len(self.frames)
        if vowel > self.peak - _FOREGROUND_DB:
            self.voice_until = len(self.frames)

    @property
    def pause(self) -> float:
        """Seconds for which the talker has been quiet, even if the room has not."""
        hush = (len(self.frames) - self.sound_until) * FRAME_SECONDS
        return max(hush, self.lull - _LULL_ALLOWANCE)

    @property
    def lull(self) -> float:
        """Seconds since the talker's last vowel."""
        return (len(self.frames) - self.voice_until) * FRAME_SECONDS

    @property
    def age(self) -> float:
        """Seconds since the first sound."""
        return (len(self.frames) - self.onset) * FRAME_SECONDS

    @property
    def length(self) -> float:
        """Seconds from the first sound to the last."""
        return (self.sound_until - self.onset) * FRAME_SECONDS

    @property
    def since_louder(self) -> float:
        """Seconds since it last leapt in level, as when somebody calls over a television."""
        return (len(self.frames) - self._louder_from) * FRAME_SECONDS

    @property
    def noise(self) -> float:
        """The room's level in dB, by the latest estimate."""
        return self.frames[-1].noise

    @property
    def is_faint(self) -> bool:
        """Too brief, or too near the room's noise, to hold a word."""
        return self.loudness < self.noise + _ROOM_DB

    @property
    def is_masked(self) -> bool:
        """Its soft sounds are lost in the room's noise, so a pause seems longer than it is."""
        return self.loudness < self.noise + _CLEAR_DB

    def samples(self, start: int = 0, end: int | None = None) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames[start:end]])

    def foreground(self) -> NDArray[np.bool_]:
        """For each frame, whether it holds a vowel of the nearest voice."""
        return self._vowels_within(_FOREGROUND_DB)

    def loudest_voice(self) -> NDArray[np.bool_]:
        """The same, of only its strong vowels in its loudest stretches."""
        power = 10 ** (np.array([frame.vowel for frame in self.frames]) / 10)
        power[: self.onset] = 0
        smooth = np.convolve(power, _STRETCH)[len(_STRETCH) // 2 :][: len(power)]
        is_loud = smooth > smooth.max() * 10 ** (-_STRETCH_DB / 10)
        return np.asarray(self._vowels_within(_STRONG_DB) & is_loud)

    def _vowels_within(self, decibels: float) -> NDArray[np.bool_]:
        least = max(self.peak - decibels, self.noise + _ROOM_DB)
        loud = np.array([frame.audible and frame.vowel > least for frame in self.frames])
        loud[: self.onset] = False
        return loud
