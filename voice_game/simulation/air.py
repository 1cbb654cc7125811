"""The air between the players, the speaker and the microphone."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np
import soxr

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples, silence
from voice_game.simulation.microphone import Microphone
from voice_game.simulation.room import Room
from voice_game.simulation.signals import Feed, active_level, convolve, gain, mixed

_SOUND_CARD_DELAY = 0.06  # Seconds from a sample being played to its echo being captured.


class Sink(Protocol):
    def write(self, samples: Samples) -> None: ...


class Air:
    """With no room, the microphone gets the players' sounds as they are, and nothing else."""

    def __init__(self, room: Room | None, narration: Samples, wav: Sink | None) -> None:
        """`narration` is a sample of the speaker at its starting volume, to set the echo by."""
        self._room = room
        self._wav = wav
        self._players: list[Feed] = []
        self._recordings = room.recordings(0) if room and room.background else None
        self._microphone = room.microphone(room.voice_level, 0) if room else Microphone()
        self._echo = silence(0)
        self._echo_response = _echo_response(room, narration) if room else None
        self._resampler = soxr.ResampleStream(SPEAKER_RATE, RATE, 1)
        self._from_speaker = silence(_SOUND_CARD_DELAY)
        self.between_sounds: Samples | None = None  # Looped, for recordings with their own noise.
        self._position = room.noise_start(0) if room else 0

    @property
    def carries_a_sound(self) -> bool:
        """Whether a player's sound has still to reach the microphone."""
        return bool(self._players)

    @property
    def is_lively(self) -> bool:
        return self._room is not None and self._room.is_lively

    def add(self, blocks: Iterable[Samples]) -> None:
        """A player makes a sound, starting now."""
        self._players.append(Feed(blocks, self._room.carry) if self._room else Feed(blocks))

    def close(self) -> None:
        """Let go of the recordings, each of which may have a decoder running."""
        self._players, self._recordings = [], None

    def microphone(self, played: Samples, length: int) -> Samples:
        """The next `length` samples, over which the speaker played `played`."""
        block = self._from_players(length)
        if room := self._room:
            block += room.noise(self._position, length, room.voice_level)
            if self._recordings:
                block += self._recordings.take(length) * np.float32(room.voice_level)
        self._position += length
        if not self._wav and self._echo_response is None:
            return self._microphone.capture(block)
        speaker = self._speaker(played, length)
        if self._echo_response is not None and speaker.any():
            self._echo = mixed(self._echo, convolve(speaker, self._echo_response))
        echo, self._echo = self._echo[:length], self._echo[length:]
        captured = self._microphone.capture(mixed(block, echo) if len(echo) else block)
        if self._wav:  # An echo would blur the speaker, unless it is part of what went wrong.
            self._wav.write((captured if self._microphone.stages else block) + speaker)
        return captured

    def _from_players(self, length: int) -> Samples:
        block = np.zeros(length, np.float32)
        sounding = max((len(feed.ahead) for feed in self._players), default=0)
        for feed in self._players:
            block += feed.take(length)
        self._players = [feed for feed in self._players if len(feed.ahead)]
        if self.between_sounds is not None and not self._players:
            positions = self._position + np.arange(sounding, length)
            block[sounding:] = self.between_sounds.take(positions, mode="wrap")
        return block

    def _speaker(self, played: Samples, length: int) -> Samples:
        ready = np.concatenate([self._from_speaker, self._resampler.resample_chunk(played)])
        self._from_speaker = ready[length:]
        return mixed(np.zeros(length, np.float32), ready[:length])


def _echo_response(room: Room, narration: Samples) -> Samples | None:
    if room.echo_db is None or not narration.any():
        return None
    unscaled = active_level(convolve(resample(narration, SPEAKER_RATE), room.echo_response))
    return room.echo_response * np.float32(room.voice_level * gain(-room.echo_db) / unscaled)
