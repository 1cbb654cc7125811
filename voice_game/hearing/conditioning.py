"""Makes an utterance what the recogniser was trained on: centred, and loud enough."""

import numpy as np

from voice_game.audio.samples import FRAME, Samples
from voice_game.hearing.utterance import Utterance

_TARGET_DB = -17.0  # For the loudest vowel. A quiet microphone's words are otherwise lost.
_MOST_GAIN_DB = 50.0
_STALE_DB = 8.0
# Stands in for digital silence, which no model was trained on. It is fixed so that results repeat.
_DITHER = np.random.default_rng(0).normal(0, 1e-4, 50 * FRAME).astype(np.float32)


class Conditioning:
    """Set from the utterance so far, and then the same for the rest of it."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._offset = utterance.samples().mean()
        self._gain_db = self._wanted_gain_db()

    def is_stale(self) -> bool:
        """Whether the voice has turned out much louder than it first seemed."""
        return self._gain_db > self._wanted_gain_db() + _STALE_DB

    def samples(self, start: int, end: int) -> Samples:
        centred = self._utterance.samples(start, end) - self._offset
        return dithered(centred * np.float32(10 ** (self._gain_db / 20)), start * FRAME)

    def _wanted_gain_db(self) -> float:
        return min(max(_TARGET_DB - self._utterance.loudness, 0), _MOST_GAIN_DB)


def dithered(samples: Samples, start: int = 0) -> Samples:
    return samples + _DITHER.take(np.arange(start, start + len(samples)), mode="wrap")
