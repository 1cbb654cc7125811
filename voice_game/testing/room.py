"""A simulated room: how a player, the television and the speaker reach the microphone."""

import functools
from dataclasses import dataclass

import numpy as np

from voice_game.devices.audio_files import Samples
from voice_game.testing.acoustics import Responses, impulse_responses
from voice_game.testing.signals import (
    SPEECH_LEVEL,
    active_level,
    at_level,
    convolve,
    gain,
    pink_noise,
    silence,
)
from voice_game.testing.voices import synthetic_voice

_LOOP = 1 << 19  # Samples of background before it repeats: about 33 seconds.
_TALKERS = ("woman", "british")
_TALK = (
    "I thought we might have pasta this evening, unless you want something else.",
    "Has anybody seen my keys? They were on the shelf by the door.",
    "The forecast says that it will rain all afternoon.",
    "Your grandmother rang, and she is coming over on Sunday.",
    "We need milk, bread and some washing powder.",
    "The meeting was moved to Thursday morning, so I shall be home early.",
    "Somebody left the window open in the bathroom.",
    "Traffic on the bridge is very slow after an earlier accident.",
)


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

    def hear(self, samples: Samples, *, take: int = 0) -> Samples:
        """One clip as the microphone gets it, with its reverberation's tail.

        Pad the clip with silence for background before and after it. Each take has other noise.
        """
        voice = self.carry(samples)
        start = self.background_start(take)
        background = self.background(start, len(voice), active_level(voice))
        return np.asarray(np.clip(voice + background, -1, 1), np.float32)

    def carry(self, samples: Samples) -> Samples:
        """The player's sound alone, from where they stand."""
        return convolve(samples, self._responses.player)

    def background_start(self, take: int) -> int:
        return int(np.random.default_rng([self.seed, take]).integers(_LOOP))

    def background(self, start: int, length: int, voice_level: float) -> Samples:
        """A stretch of the noise and talk, to go with a voice of this RMS at the microphone."""
        positions = np.arange(start, start + length) % _LOOP
        return _background_loop(self)[positions] * np.float32(voice_level)

    @property
    def voice_level(self) -> float:
        """The RMS at the microphone of a player who speaks at an ordinary level."""
        return _voice_level(self)

    @property
    def echo_response(self) -> Samples:
        """From the speaker to the microphone, with unit energy."""
        return self._responses.speaker

    @property
    def _responses(self) -> Responses:
        return impulse_responses(self.distance, self.rt60, self.seed)


@functools.lru_cache(16)
def _voice_level(room: Room) -> float:
    return active_level(room.carry(at_level(synthetic_voice().say(_TALK[0]), SPEECH_LEVEL)))


@functools.lru_cache(8)
def _background_loop(room: Room) -> Samples:
    """The background for a voice of unit RMS."""
    generator = np.random.default_rng(room.seed)
    loop = np.zeros(_LOOP, np.float32)
    if room.snr_db is not None:
        loop += pink_noise(_LOOP, generator) * gain(-room.snr_db)
    if room.talk_db is not None:
        response = impulse_responses(room.distance, room.rt60, room.seed).talker
        loop += at_level(convolve(_talk(generator), response)[:_LOOP], gain(-room.talk_db))
    return loop


def _talk(generator: np.random.Generator) -> Samples:
    """Two grown-ups, in turn, about anything but the game."""
    clips = []
    for turn, index in enumerate(generator.permutation(len(_TALK))):
        clips.append(synthetic_voice(_TALKERS[turn % len(_TALKERS)]).say(_TALK[index]))
        clips.append(silence(generator.uniform(0.4, 1.6)))
    return np.resize(np.concatenate(clips), _LOOP)
