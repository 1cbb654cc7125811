"""Which of the players' learnt words an utterance is like, and what each would mean now."""

import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voice_game.core.learnt import A_LESSON, Example, Origin
from voice_game.core.turn import KnownVoice
from voice_game.hearing.learnt.examples import distances, embedding, spread

_SUPERSEDED = 0.05  # Added to its distance, so that the newer lesson wins where the two clash.


class Match(NamedTuple):
    voice: KnownVoice
    words: str
    distance: float
    nearest: tuple[Example, ...]  # A few.
    mean: float  # Of their distances.

    @property
    def spread(self) -> float | None:
        return spread(self.voice.learnt[self.words][-A_LESSON:])


def prepare(voices: Sequence[KnownVoice]) -> None:
    """Embed them now, and not while somebody waits for an answer."""
    for *_, examples in _words_of(voices):
        for example in examples:
            embedding(example)


def matches(said: Example, voices: Sequence[KnownVoice]) -> list[Match]:
    """Every learnt word, nearest first. Its nearest example counts most, and the next a little."""
    known = list(_words_of(voices))
    every = [each for *_, examples in known for each in examples]
    handicapped = (
        distance + _SUPERSEDED * (each.origin is Origin.SUPERSEDED)
        for each, distance in zip(every, distances(said, every), strict=True)
    )
    found = []
    for voice, words, examples in known:
        ranked = sorted(zip(examples, handicapped, strict=False), key=lambda pair: pair[1])
        nearest, gaps = zip(*ranked[:A_LESSON], strict=True)
        distance = statistics.fmean((gaps[0], gaps[0], *gaps[:2]))
        found.append(Match(voice, words, distance, nearest, statistics.fmean(gaps)))
    return sorted(found, key=lambda match: match.distance)


def _words_of(
    voices: Sequence[KnownVoice],
) -> Iterator[tuple[KnownVoice, str, tuple[Example, ...]]]:
    return ((voice, *word) for voice in voices for word in voice.learnt.items())
