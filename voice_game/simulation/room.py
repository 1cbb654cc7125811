"""A simulated room: how a player, the television and the speaker reach the microphone."""

import functools
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import RATE, Samples, silence
from voice_game.simulation.signals import (
    SPEECH_LEVEL,
    active_level,
    at_level,
    convolve,
    gain,
    pink_noise,
)
from voice_game.simulation.voices import synthetic_voice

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

_SPEAKER_OFFSET = (0.0, 0.12, 0.03)  # Metres: both are in one box.
_SPEED_OF_SOUND = 343.0
_CALIBRATION_PASSES = 3
_MAX_ORDER = 80


@dataclass(frozen=True)
class Responses:
    player: Samples  # The direct sound has unit gain at one metre.
    talker: Samples
    speaker: Samples  # Unit energy.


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


@functools.lru_cache(32)
def impulse_responses(distance: float, rt60: float, seed: int) -> Responses:
    """A living room, long enough for the distance. The seed moves everybody about a little."""
    import pyroomacoustics as library

    generator = np.random.default_rng(seed)
    size = np.array([max(5.0, distance + 2.0), 4.0, 2.6])
    microphone = np.array([0.6, 1.7, 0.8]) + generator.uniform(-0.2, 0.2, 3)
    heading = np.array([1.0, *generator.uniform(0.02, 0.1, 2)])
    sources = (
        microphone + distance * heading / np.linalg.norm(heading),
        size * (0.7, 0.85, 0.55) + generator.uniform(-0.2, 0.2, 3),
        microphone + _SPEAKER_OFFSET,
    )

    def simulate(source: np.ndarray, absorption: float) -> Samples:
        order = min(int(rt60 * _SPEED_OF_SOUND / size.min()), _MAX_ORDER)
        box = library.ShoeBox(size, RATE, materials=library.Material(absorption), max_order=order)
        box.add_source(source)
        box.add_microphone(microphone)
        box.compute_rir()
        return np.asarray(box.rir[0][0][: round((rt60 + 0.05) * RATE)], np.float32)

    # Sabine's formula is only a first guess for a shoebox, so measure the decay and correct it.
    surface = 2 * float(size @ np.roll(size, 1))
    exponent = 0.161 * float(size.prod()) / (surface * rt60) if rt60 else np.inf
    for _ in range(_CALIBRATION_PASSES if rt60 else 0):
        response = simulate(sources[1], 1 - np.exp(-exponent))
        exponent *= library.experimental.measure_rt60(response, RATE, decay_db=20) / rt60
    player, talker, speaker = (simulate(source, 1 - np.exp(-exponent)) for source in sources)
    return Responses(player, talker, speaker / np.linalg.norm(speaker))
