"""Ties each sentence to the sound that carried it, so that a mute voice says nothing."""

from collections.abc import Iterator

import numpy as np

from voice_game.core.turn import Cue, Delivery, Part, Say
from voice_game.devices.audio_files import Samples
from voice_game.speaking.playback import ChunkSource
from voice_game.speaking.text import sentences
from voice_game.testing.signals import gain

_AUDIBLE = gain(-60)


def audible(samples: Samples) -> bool:
    return bool(np.abs(samples).max(initial=0) > _AUDIBLE)


class Witness:
    """Stands in front of the renderer. Playback takes each chunk as it starts to play it."""

    def __init__(self, source: ChunkSource) -> None:
        self._source = source
        self._started: list[Say | Cue] = []

    def chunks(self, part: Part, delivery: Delivery) -> Iterator[Samples]:
        labels = self._labels(part, delivery)
        for chunk in self._source.chunks(part, delivery):
            if audible(chunk) and (label := next(labels, None)):
                self._started.append(label)
            yield chunk

    def forget(self) -> None:
        """The turn was dropped, so what it had not yet played never will be."""
        self._started.clear()

    def heard_in(self, played: Samples) -> list[Say | Cue]:
        """The sentences and cues that first sounded in this block from the speaker."""
        if not (self._started and audible(played)):
            return []
        started, self._started = self._started, []
        return started

    def _labels(self, part: Part, delivery: Delivery) -> Iterator[Say | Cue]:
        if isinstance(part, Cue):
            yield part
        elif isinstance(part, Say):
            for sentence in map(Say, sentences(part.text)):
                if any(map(audible, self._source.chunks(sentence, delivery))):
                    yield sentence
