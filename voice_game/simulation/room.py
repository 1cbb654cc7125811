"""A simulated room: how a player, the television and the speaker reach the microphone."""

import functools
import os
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.simulation.background import TALK, grown_ups, played_for_ever
from voice_game.simulation.microphone import (
    AutomaticGain,
    Channel,
    Microphone,
    NoiseGate,
    SecondChannel,
)
from voice_game.simulation.responses import measured_response, shoebox_responses
from voice_game.simulation.signals import (
    SPEECH_LEVEL,
    Feed,
    active_level,
    at_level,
    convolve,
    gain,
    pink_noise,
)
from voice_game.simulation.voices import synthetic_voice

_LOOP = 1 << 19  # Samples of noise and talk before they repeat: about 33 seconds.


@dataclass(frozen=True)
class Room:
    """Each `_db` is how far the player's voice is above that sound at the microphone.

    None leaves the sound out. The same room and seed always give the same samples.
    """

    distance: float = 1.0  # Metres from the player to the microphone.
    rt60: float = 0.3  # Seconds for a sound to die away by 60 dB; 0 is no reverberation.
    snr_db: float | None = None
    talk_db: float | None = None
    echo_db: float | None = None
    seed: int = 0
    _: KW_ONLY
    response: str | os.PathLike[str] | None = None  # Voices take it, in place of the shoebox's.
    background: str | os.PathLike[str] | None = None  # A recording, or a folder of them.
    background_db: float = 15.0
    gate_db: float | None = None
    auto_gain: bool = False
    second_channel: str | None = None  # A Channel.
    hiss_db: float = 10.0

    def hear(self, samples: Samples, *, take: int = 0) -> Samples:
        """One clip as the microphone gets it, with its reverberation's tail.

        Pad the clip with silence for background before and after it. Each take has other noise.
        """
        voice = self.carry(samples)
        level = active_level(voice)
        sound = voice + self.noise(self.noise_start(take), len(voice), level)
        sound += self.recordings(take).take(len(voice)) * np.float32(level)
        return self.microphone(level, take).capture(sound)

    def carry(self, samples: Samples) -> Samples:
        """The player's sound alone, from where they stand."""
        return convolve(samples, _responses(self)[0])

    def noise_start(self, take: int) -> int:
        return int(self._chance(take).integers(_LOOP))

    def noise(self, start: int, length: int, voice_level: float) -> Samples:
        """A stretch of the noise and talk, to go with a voice of this RMS at the microphone."""
        loop, start = _noise_loop(self), start % _LOOP
        is_whole = start + length <= _LOOP
        stretch = loop[start:][:length] if is_whole else np.resize(np.roll(loop, -start), length)
        return stretch * np.float32(voice_level)

    def recordings(self, take: int) -> Feed:
        """The background, to go with a voice of unit RMS."""
        if self.background is None:
            return Feed([])
        blocks = played_for_ever(Path(self.background), self._chance(take))
        return Feed(block * np.float32(gain(-self.background_db)) for block in blocks)

    def microphone(self, voice_level: float, take: int) -> Microphone:
        gate = None if self.gate_db is None else NoiseGate(voice_level * gain(-self.gate_db))
        hiss, second = voice_level * gain(-self.hiss_db), None
        if self.second_channel:
            second = SecondChannel(Channel(self.second_channel), hiss, self._chance(take))
        stages = (gate, AutomaticGain() if self.auto_gain else None, second)
        return Microphone(*(stage for stage in stages if stage))

    @property
    def is_lively(self) -> bool:
        """Whether something may be heard in it while the players are silent."""
        return self.talk_db is not None or self.background is not None

    @property
    def voice_level(self) -> float:
        """The RMS at the microphone of a player who speaks at an ordinary level."""
        return _voice_level(self)

    @property
    def echo_response(self) -> Samples:
        """From the speaker to the microphone, with unit energy."""
        return shoebox_responses(self.distance, self.rt60, self.seed).speaker

    def _chance(self, take: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, take])


@functools.lru_cache(16)
def _responses(room: Room) -> tuple[Samples, Samples]:
    """From the player, and from the grown-ups."""
    if room.response is not None:
        return (measured := measured_response(Path(room.response))), measured
    modelled = shoebox_responses(room.distance, room.rt60, room.seed)
    return modelled.player, modelled.talker


@functools.lru_cache(16)
def _voice_level(room: Room) -> float:
    return active_level(room.carry(at_level(synthetic_voice().say(TALK[0]), SPEECH_LEVEL)))


@functools.lru_cache(8)
def _noise_loop(room: Room) -> Samples:
    """For a voice of unit RMS."""
    generator = np.random.default_rng(room.seed)
    loop = np.zeros(_LOOP, np.float32)
    if room.snr_db is not None:
        loop += pink_noise(_LOOP, generator) * gain(-room.snr_db)
    if room.talk_db is not None:
        talk = convolve(np.resize(grown_ups(generator), _LOOP), _responses(room)[1])
        loop += at_level(talk[:_LOOP], gain(-room.talk_db))
    return loop
