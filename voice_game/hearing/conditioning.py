"""Makes an utterance what the recogniser was trained on: centred, loud enough and clean."""

import numpy as np

from voice_game.hearing import denoise
from voice_game.hearing.front_end import FRAME, Samples
from voice_game.hearing.utterance import Utterance

LOOK_AHEAD = denoise.MARGIN // FRAME

_TARGET_DB = -17.0  # For the loudest vowel. A quiet microphone's words are otherwise lost.
_MOST_GAIN_DB = 50.0
_CLEAN_DB = 28.0  # A voice this far above the room gains nothing from removing noise.
_LEAST_ROOM_TONE = 6  # Frames.
_STALE_DB = 8.0
# Stands in for digital silence, which no model was trained on. It is fixed so that results repeat.
_DITHER = np.random.default_rng(0).normal(0, 1e-4, 50 * FRAME).astype(np.float32)


class Conditioning:
    """Set from the utterance so far, and then the same for the rest of it."""

    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._offset = utterance.samples().mean()
        self._gain_db = self._wanted_gain_db()
        self._noise_db = utterance.noise
        tone = utterance.room_tone() if self._is_noisy() else []
        enough = len(tone) >= _LEAST_ROOM_TONE
        self._noise = denoise.noise_profile(np.concatenate(tone)) if enough else None

    def is_stale(self) -> bool:
        """Whether the voice, or the room, has turned out much louder than it first seemed."""
        noisier = self._utterance.noise > self._noise_db + _STALE_DB and self._is_noisy()
        return noisier or self._gain_db > self._wanted_gain_db() + _STALE_DB

    def samples(self, start: int, end: int) -> Samples:
        frames = self._utterance.frames
        if self._noise is None:
            clean = self._utterance.samples(start, end) - self._offset
        else:
            around = np.arange(start - LOOK_AHEAD, end + LOOK_AHEAD).clip(0, len(frames) - 1)
            noisy = np.concatenate([frames[index].samples for index in around]) - self._offset
            clean = denoise.denoised(noisy, self._noise)
        dither = _DITHER.take(np.arange(start * FRAME, end * FRAME), mode="wrap")
        return np.asarray(clean * 10 ** (self._gain_db / 20) + dither, np.float32)

    def _wanted_gain_db(self) -> float:
        return min(max(_TARGET_DB - self._utterance.loudness, 0), _MOST_GAIN_DB)

    def _is_noisy(self) -> bool:
        return self._utterance.loudness - self._utterance.noise < _CLEAN_DB
