"""Turns a recogniser's hypotheses into commands, each with the evidence for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from voice_game.hearing.front_end import FRAME_SECONDS
from voice_game.hearing.recognisers.interface import UNKNOWN, Hypothesis, TimedWord
from voice_game.hearing.utterance import Utterance
from voice_game.language.phrasebook import Match, Phrasebook
from voice_game.language.words import Words

_LONGEST_COMMAND = 12  # Words.
_WORD_SLACK = 0.04  # Seconds by which a word's edges may be out.
_FAINT = 0.03  # A word with fewer seconds of near voice than this was in the background.


@dataclass(frozen=True)
class Candidate:
    match: Match
    words: Words
    fit: float  # Its score less that of the likeliest hypothesis, so 0 at best.
    voice: float  # Seconds of near voice inside its words,
    before: float  # before them,
    after: float  # and among or after them but unexplained.

    @property
    def meaning(self) -> tuple[str, frozenset[tuple[str, str | int]]]:
        return self.match.intent, frozenset(self.match.slots.items())


def candidates(
    hypotheses: Sequence[Hypothesis], utterance: Utterance, book: Phrasebook
) -> list[Candidate]:
    voice = _VoiceClock(utterance)
    found = []
    for hypothesis in hypotheses:
        for span in _spans(hypothesis.words, voice):
            words = tuple(word.text for word in span)
            if match := _parse(book, words):
                inside = voice.within(span)
                before = voice.until(span[0].start - _WORD_SLACK)
                fit = hypothesis.score - hypotheses[0].score
                after = max(voice.total - inside - before, 0)
                found.append(Candidate(match, words, fit, inside, before, after))
                break
    return found


def near_words(hypothesis: Hypothesis, utterance: Utterance) -> Words:
    """The words without those of the background at either end."""
    return tuple(word.text for word in _trimmed(hypothesis.words, _VoiceClock(utterance)))


@lru_cache(512)
def _parse(book: Phrasebook, words: Words) -> Match | None:
    return book.parse(" ".join(words))


class _VoiceClock:
    """Counts the seconds of near voice in any part of an utterance."""

    def __init__(self, utterance: Utterance) -> None:
        self._sums = [0, *accumulate(map(int, utterance.foreground()))]
        self.total = self._sums[-1] * FRAME_SECONDS

    def until(self, time: float) -> float:
        index = min(max(round(time / FRAME_SECONDS), 0), len(self._sums) - 1)
        return self._sums[index] * FRAME_SECONDS

    def within(self, words: Sequence[TimedWord], slack: float = _WORD_SLACK) -> float:
        seconds, reached = 0.0, 0.0
        for word in words:
            seconds += self.until(word.end + slack) - self.until(max(word.start - slack, reached))
            reached = word.end + slack
        return seconds


def _spans(words: Sequence[TimedWord], voice: _VoiceClock) -> Iterator[Sequence[TimedWord]]:
    """What may be the command, longest first: it ends the utterance, but need not begin it."""
    known = [word for word in words if word.text != UNKNOWN]
    near = _trimmed(known, voice)
    if known:
        yield known
    if near and len(near) < len(known):
        yield near
    for start in range(max(len(near) - _LONGEST_COMMAND, 1), len(near) - 1):
        yield near[start:]


def _trimmed(words: Sequence[TimedWord], voice: _VoiceClock) -> Sequence[TimedWord]:
    near = [index for index, word in enumerate(words) if voice.within([word], 0) > _FAINT]
    return words[near[0] : near[-1] + 1] if near else ()
