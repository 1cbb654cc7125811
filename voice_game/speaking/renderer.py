"""Turns each part of a turn into samples, and caches recent speech."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.loudness import levelled, trimmed
from voice_game.audio.samples import SPEAKER_RATE, Samples, silence
from voice_game.core.errors import UserError
from voice_game.core.turn import Cue, Delivery, Part, Pause, PieceSound, Say, Sound
from voice_game.speaking.cues import cue_samples
from voice_game.speaking.sounds import piece_samples
from voice_game.speaking.text import sentences
from voice_game.speaking.voices import ROBOTS, Voice, robot_voice

SENTENCE_GAP = 0.35
"""Seconds between sentences at the usual pace: well over a comma, so that a list has items."""

DEFAULT_CACHE_MB = 8

_FULL_SCALE = np.float32(32767)

_Pcm = NDArray[np.int16]

_ENTRY_OVERHEAD = 400  # Bytes, roughly, for a key and its place in the table.

_log = logging.getLogger(__name__)


class Renderer:
    """One thread may call `warm` while another takes `chunks`."""

    def __init__(self, voice: Voice, cache_mb: float = DEFAULT_CACHE_MB) -> None:
        self.voice = voice
        self.cache = SpeechCache(round(cache_mb * 1_000_000))

    def chunks(self, part: Part, delivery: Delivery) -> Iterator[Samples]:
        """The part's sound, a sentence at a time, with gaps between but none at either end."""
        for samples in self._at_full_volume(part, delivery.speed):
            if samples.size:
                yield samples * np.float32(delivery.volume)

    def warm(self, part: Part, delivery: Delivery) -> None:
        """Render ahead, so that `chunks` will not have to wait for the voice."""
        for _ in self._at_full_volume(part, delivery.speed):
            pass

    def _at_full_volume(self, part: Part, speed: float) -> Iterator[Samples]:
        match part:
            case Cue():
                yield cue_samples(part)
            case PieceSound():
                yield self._kept(part, lambda: piece_samples(part))
            case Sound(file=Path() as file):
                yield self._kept(file, lambda: levelled(trimmed(_recording(file))))
            case Pause(seconds):
                yield silence(seconds, SPEAKER_RATE)
            case Say(text, robot):
                for index, sentence in enumerate(sentences(text)):
                    if index:
                        yield silence(SENTENCE_GAP / speed, SPEAKER_RATE)
                    yield self._sentence(sentence, robot, speed)

    def _sentence(self, text: str, robot: str | None, speed: float) -> Samples:
        def render() -> Samples:
            voice = robot_voice(robot) if robot in ROBOTS else self.voice
            return levelled(trimmed(voice.render(text, speed)))

        return self._kept((text, robot, speed), render)

    def _kept(self, key: Hashable, make: Callable[[], Samples]) -> Samples:
        kept = self.cache.get(key)
        if kept is None:
            kept = np.rint(make() * _FULL_SCALE).astype(np.int16)  # Twice as much fits.
            self.cache.put(key, kept)
        return kept.astype(np.float32) / _FULL_SCALE


def _recording(file: Path) -> Samples:
    """It was whole when its game was loaded. If it no longer is, play goes on without it."""
    from voice_game.audio.files import read_audio

    try:
        return read_audio(file, SPEAKER_RATE)
    except UserError as error:
        _log.warning("%s", error)
        return silence(0)


class SpeechCache:
    """Forgets what was used longest ago. Safe to share between threads."""

    def __init__(self, limit_bytes: int) -> None:
        self._limit = limit_bytes
        self._entries: OrderedDict[Hashable, _Pcm] = OrderedDict()
        self._lock = threading.Lock()
        self.size_bytes = 0

    def get(self, key: Hashable) -> _Pcm | None:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def put(self, key: Hashable, samples: _Pcm) -> None:
        with self._lock:
            if key in self._entries or _cost(samples) > self._limit:
                return
            self._entries[key] = samples
            self.size_bytes += _cost(samples)
            while self.size_bytes > self._limit:
                self.size_bytes -= _cost(self._entries.popitem(last=False)[1])


def _cost(samples: _Pcm) -> int:
    return samples.nbytes + _ENTRY_OVERHEAD
