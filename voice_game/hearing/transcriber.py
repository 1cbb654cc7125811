"""Decodes an utterance while it is being said, at a level that suits the recogniser."""

import numpy as np

from voice_game.hearing.front_end import FRAME, Samples
from voice_game.hearing.recognisers import Decoder, Hypothesis
from voice_game.hearing.utterance import Utterance

_TARGET_DB = -17.0  # For the loudest vowel. A quiet microphone's words are otherwise lost.
_MOST_GAIN_DB = 50.0
_OVERSHOOT_DB = 8.0  # A voice that grows this much louder is decoded again from its start.
_FIRST_FRAMES = 12  # Of sound, from which the level is set.
_STEP = 5  # Frames given to the decoder at a time.
# Stands in for digital silence, which no model was trained on. It is fixed so that results repeat.
_DITHER = np.random.default_rng(0).normal(0, 1e-4, 50 * FRAME).astype(np.float32)


class Transcriber:
    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._decoder: Decoder | None = None
        self._fed = 0
        self._gain_db = 0.0
        self._offset = 0.0

    def keep_up(self, decoder: Decoder) -> None:
        """Decode what has come so far, so that little is left to do when the talker stops."""
        utterance = self._utterance
        if utterance.sound_until - utterance.onset >= _FIRST_FRAMES:
            self._feed(decoder, len(utterance.frames) // _STEP * _STEP)

    def finish(self, decoder: Decoder) -> list[Hypothesis]:
        """What has been said so far. If more comes, it is decoded again from its start."""
        self._feed(decoder, len(self._utterance.frames))
        self._decoder = None
        return decoder.finish()

    def abandon(self) -> None:
        if self._decoder:
            self._decoder.abandon()
        self._decoder = None

    def _feed(self, decoder: Decoder, end: int) -> None:
        wanted_db = min(max(_TARGET_DB - self._utterance.loudness, 0), _MOST_GAIN_DB)
        if decoder is not self._decoder or self._gain_db > wanted_db + _OVERSHOOT_DB:
            self.abandon()
            self._decoder, self._fed, self._gain_db = decoder, 0, wanted_db
            self._offset = float(self._utterance.samples().mean())
        if end > self._fed:
            decoder.feed(self._levelled(self._fed, end))
            self._fed = end

    def _levelled(self, start: int, end: int) -> Samples:
        dither = _DITHER.take(np.arange(start * FRAME, end * FRAME), mode="wrap")
        centred = self._utterance.samples(start, end) - np.float32(self._offset)
        return centred * np.float32(10 ** (self._gain_db / 20)) + dither
