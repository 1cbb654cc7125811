"""The air between the players, the speaker and the microphone."""

import numpy as np
import soxr

from voice_game.audio.files import WavWriter
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples, silence
from voice_game.simulation.room import Room
from voice_game.simulation.signals import active_level, convolve, gain

_SOUND_CARD_DELAY = 0.06  # Seconds from a sample being played to its echo being captured.


class _Stream:
    """Sounds that are under way, added together and taken a block at a time."""

    def __init__(self) -> None:
        self.ahead = silence(0)

    def mix(self, samples: Samples) -> None:
        shorter, longer = sorted((self.ahead, samples), key=len)
        self.ahead = longer.copy()
        self.ahead[: len(shorter)] += shorter

    def take(self, length: int) -> Samples:
        block = np.zeros(length, np.float32)
        taken, self.ahead = self.ahead[:length], self.ahead[length:]
        block[: len(taken)] = taken
        return block


class Air:
    """With no room, the microphone gets the players' sounds as they are, and nothing else."""

    def __init__(self, room: Room | None, narration: Samples, wav: WavWriter | None) -> None:
        """`narration` is a sample of the speaker at its starting volume, to set the echo by."""
        self._room = room
        self._wav = wav
        self._players = _Stream()
        self._echo = _Stream()
        self._echo_response = _echo_response(room, narration) if room else None
        self._resampler = soxr.ResampleStream(SPEAKER_RATE, RATE, 1)
        self._from_speaker = silence(_SOUND_CARD_DELAY)
        self.between_sounds: Samples | None = None  # Looped, for recordings with their own noise.
        self._position = room.background_start(0) if room else 0

    @property
    def carries_a_sound(self) -> bool:
        """Whether a player's sound has still to reach the microphone."""
        return bool(len(self._players.ahead))

    @property
    def has_talk(self) -> bool:
        return self._room is not None and self._room.talk_db is not None

    def add(self, samples: Samples) -> None:
        """A player makes a sound, starting now."""
        self._players.mix(self._room.carry(samples) if self._room else samples)

    def microphone(self, played: Samples, length: int) -> Samples:
        """The next `length` samples, over which the speaker played `played`."""
        sounding = len(self._players.ahead)
        block = self._players.take(length)
        if self.between_sounds is not None:
            positions = self._position + np.arange(sounding, length)
            block[sounding:] = self.between_sounds.take(positions, mode="wrap")
        if self._room:
            block += self._room.background(self._position, length, self._room.voice_level)
        self._position += length
        if self._wav or self._echo_response is not None:
            speaker = self._speaker(played, length)
            if self._wav:
                self._wav.write(block + speaker)
            if self._echo_response is not None and speaker.any():
                self._echo.mix(convolve(speaker, self._echo_response))
            block += self._echo.take(length)
        return np.clip(block, -1, 1)

    def _speaker(self, played: Samples, length: int) -> Samples:
        ready = np.concatenate([self._from_speaker, self._resampler.resample_chunk(played)])
        self._from_speaker = ready[length:]
        return np.pad(ready[:length], (0, max(length - len(ready), 0)))


def _echo_response(room: Room, narration: Samples) -> Samples | None:
    if room.echo_db is None or not narration.any():
        return None
    unscaled = active_level(convolve(resample(narration, SPEAKER_RATE), room.echo_response))
    return room.echo_response * np.float32(room.voice_level * gain(-room.echo_db) / unscaled)
