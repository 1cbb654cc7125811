"""One turn's speech as a stream of samples that can be held and taken up again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from voice_game.audio.samples import SPEAKER_RATE, Samples, silence
from voice_game.core.turn import Delivery, Part, Pause, PieceSound, Say
from voice_game.speaking.renderer import SENTENCE_GAP

_CUE_GAP = 0.06  # Seconds.
_FADE_SAMPLES = 128  # A sound cut off without a fade clicks.


class ChunkSource(Protocol):
    def chunks(self, part: Part, delivery: Delivery) -> Iterator[Samples]:
        """The part's sound, a sentence at a time. An empty chunk means "not ready yet"."""


@dataclass(frozen=True)
class Segment:
    samples: Samples
    words: bool = False  # Or a bark. Either could pass for a player; a cue or a pause could not.


class Playback:
    def __init__(self, source: ChunkSource, speech: Sequence[Part], delivery: Delivery) -> None:
        # Every part is asked for now, so that a source with a thread of its own can work ahead.
        chunks = [source.chunks(part, delivery) for part in speech]
        self._coming = _sounds(speech, chunks, delivery.speed)
        self._current: Segment | None = None
        self._position = 0
        self._held = False
        self._since_words = np.inf
        self.finished = not speech
        self.sentence_gap = 0  # The least number of samples between two sentences.

    def read(self, frames: int) -> list[Segment]:
        """The next sounds, which stop short of `frames` when there is nothing to play now."""
        sounds = []
        while frames and (sound := self._playable()):
            piece = sound.samples[self._position : self._position + frames]
            sounds.append(Segment(piece, sound.words))
            self._position += len(piece)
            self._since_words = 0 if sound.words else self._since_words + len(piece)
            frames -= len(piece)
            if self._position == len(sound.samples):
                self._current, self._position = None, 0
        self._since_words += frames
        return sounds

    def hold(self) -> Segment | None:
        """Speak no words until released, then start the sentence again. Gives the fade to play."""
        self._held = True
        if not (self._current and self._current.words and self._position):
            return None
        fade = self.fade()
        self._position = 0
        return fade

    def release(self) -> None:
        self._held = False

    def fade(self) -> Segment | None:
        """A gentle end to the sound under way."""
        if not (self._current and self._position):
            return None
        rest = self._current.samples[self._position : self._position + _FADE_SAMPLES]
        return Segment(rest * np.linspace(1, 0, len(rest), dtype=np.float32), self._current.words)

    def _playable(self) -> Segment | None:
        if self._current is None:
            upcoming = next(self._coming, None)
            self.finished = upcoming is None
            if upcoming is None or not len(upcoming.samples):
                return None
            self._current = upcoming
        starts_sentence = self._current.words and not self._position
        if starts_sentence and (self._held or self._since_words < self.sentence_gap):
            return None
        return self._current


def _sounds(
    speech: Sequence[Part], chunks: Sequence[Iterator[Samples]], speed: float
) -> Iterator[Segment]:
    for index, part in enumerate(speech):
        if index and (gap := _gap_between(speech[index - 1], part, speed)):
            yield Segment(silence(gap, SPEAKER_RATE))
        for chunk in chunks[index]:
            yield Segment(chunk, isinstance(part, Say | PieceSound) and bool(chunk.any()))


def _gap_between(first: Part, second: Part, speed: float) -> float:
    if isinstance(first, Pause) or isinstance(second, Pause):
        return 0.0
    return SENTENCE_GAP / speed if isinstance(first, Say) and isinstance(second, Say) else _CUE_GAP
