"""A speaker and a microphone with the faults of real ones, in a simulated room."""

import math
from dataclasses import dataclass

import numpy as np
import soxr

from voice_game import speaking
from voice_game.devices.audio_files import RATE, Samples, resample
from voice_game.testing.acoustics import impulse_responses
from voice_game.testing.room import Room
from voice_game.testing.signals import active_level, convolve, gain, silence


@dataclass(frozen=True)
class Setup:
    echo_db: float | None = 0.0  # How far the player is above the echo; None is headphones.
    delay: float = 0.08  # Seconds from a sample being played to its echo being captured.
    overdrive: float = 0.0  # The speaker plays tanh(overdrive * x).
    drift: float = 0.0  # Parts in a million by which the speaker's clock is slow.
    slip_every: float = math.inf  # Seconds between jumps in the delay, as on a poor radio link.
    across_room: bool = False  # The speaker is not in the microphone's box.
    rt60: float = 0.35
    snr_db: float | None = 30.0
    talk_db: float | None = None
    seed: int = 0


class Hardware:
    def __init__(self, setup: Setup, narration: Samples) -> None:
        """`narration` is a sample of the speaker at its starting volume, to set the echo by."""
        self.knob = 1.0  # The speaker's own volume control, of which the program knows nothing.
        self._setup = setup
        self._room = Room(1.5, setup.rt60, setup.snr_db, setup.talk_db, seed=setup.seed)
        responses = impulse_responses(self._room.distance, setup.rt60, setup.seed)
        response = responses.talker if setup.across_room else responses.speaker
        level = active_level(convolve(resample(self._driven(narration), speaking.RATE), response))
        loudness = 0.0 if setup.echo_db is None else gain(-setup.echo_db)
        self._response = response * np.float32(self._room.voice_level * loudness / level)
        self._resampler = soxr.ResampleStream(speaking.RATE * (1 - setup.drift / 1e6), RATE, 1)
        self._on_the_way = silence(setup.delay)
        self._in_the_air = silence(0)
        self._position = self._slips = 0

    def say(self, samples: Samples) -> Samples:
        """A player makes a sound, starting now. Gives it as it will reach the microphone."""
        carried = self._room.carry(samples)
        self._mix(carried.copy())
        return carried

    def slip(self, seconds: float) -> None:
        """The echo comes this much later from now on, or earlier."""
        dropped = max(round(-seconds * RATE), 0)
        self._on_the_way = np.concatenate([silence(max(seconds, 0)), self._on_the_way[dropped:]])

    def microphone(self, played: Samples, length: int) -> Samples:
        """The next `length` samples, over which the speaker played `played`."""
        if self._position / RATE > (self._slips + 1) * self._setup.slip_every:
            self._slips += 1
            self.slip(0.013 if self._slips % 2 else -0.013)
        resampled = self._resampler.resample_chunk(self._driven(played))
        ready = np.concatenate([self._on_the_way, resampled])
        speaker, self._on_the_way = ready[:length], ready[length:]
        if speaker.any() and self._response.any():
            self._mix(convolve(speaker * np.float32(self.knob), self._response))
        block = self._room.background(self._position, length, self._room.voice_level)
        sound, self._in_the_air = self._in_the_air[:length], self._in_the_air[length:]
        block[: len(sound)] += sound
        self._position += length
        return np.clip(block, -1, 1)

    def _driven(self, samples: Samples) -> Samples:
        drive = np.float32(self._setup.overdrive)
        return np.tanh(drive * samples) / drive if drive else samples

    def _mix(self, samples: Samples) -> None:
        shorter, longer = sorted((self._in_the_air, samples), key=len)
        longer[: len(shorter)] += shorter
        self._in_the_air = longer
