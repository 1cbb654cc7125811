"""What a microphone's electronics do to the sound."""

from enum import StrEnum

import numpy as np

from voice_game.audio.channels import ChannelMixer
from voice_game.audio.samples import FRAME, FRAME_SECONDS, RATE, Samples
from voice_game.simulation.signals import SPEECH_LEVEL, gain

_GATE_HOLD = 10  # Frames.
_AGC_TARGET = 2 * SPEECH_LEVEL
_AGC_MOST = gain(30)
_AGC_RISE = gain(10 * FRAME_SECONDS)  # 10 dB a second. It falls at once.
_OPPOSED = -0.98  # No two capsules are quite alike.


class Channel(StrEnum):
    """The fault in a stereo microphone's second channel."""

    DEAD = "dead"
    HISSING = "hissing"
    OPPOSED = "opposed"


class NoiseGate:
    """Exact zeros, until a frame is louder than `threshold`."""

    def __init__(self, threshold: float) -> None:
        self._threshold, self._open_for = threshold, 0

    def __call__(self, frame: Samples) -> Samples:
        self._open_for = _GATE_HOLD if frame.std() > self._threshold else self._open_for - 1
        return frame if self._open_for > 0 else np.zeros_like(frame)


class AutomaticGain:
    """In every silence it brings the room's noise up."""

    def __init__(self) -> None:
        self._gain = 1.0

    def __call__(self, frame: Samples) -> Samples:
        if not (level := float(frame.std())):
            return frame
        before, self._gain = self._gain, min(self._gain * _AGC_RISE, _AGC_MOST, _AGC_TARGET / level)
        return frame * np.linspace(before, self._gain, FRAME, dtype=np.float32)


class SecondChannel:
    """The two are mixed down as they are in live play."""

    def __init__(self, fault: Channel, hiss: float, generator: np.random.Generator) -> None:
        self._fault, self._hiss, self._generator = fault, hiss, generator
        self._mixer = ChannelMixer()

    def __call__(self, frame: Samples) -> Samples:
        second = frame * np.float32(_OPPOSED if self._fault == Channel.OPPOSED else 0)
        if self._fault == Channel.HISSING:
            second += self._generator.standard_normal(FRAME, np.float32) * np.float32(self._hiss)
        return self._mixer.mix(np.stack([frame, second], axis=1), RATE)


class Microphone:
    def __init__(self, *stages: NoiseGate | AutomaticGain | SecondChannel) -> None:
        self.stages = stages

    def capture(self, sound: Samples) -> Samples:
        """Only the last block may end in part of a frame."""
        if self.stages:
            frames = list(np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME))
            for stage in self.stages:
                frames = list(map(stage, frames))
            sound = np.concatenate(frames)[: len(sound)]
        return np.asarray(np.clip(sound, -1, 1), np.float32)
