"""Turns a recogniser's hypotheses into commands, each with the evidence for it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from voice_game.audio.samples import FRAME_SECONDS
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.recognisers import UNKNOWN, Hypothesis, TimedWord
from voice_game.hearing.sounds import is_spoken
from voice_game.hearing.utterance import Utterance
from voice_game.language.parser import Parse
from voice_game.language.words import Words

_LONGEST_COMMAND = 12  # Words.
_WORD_SLACK = 0.06  # Seconds by which a word's edges may be out.
_WHISPERED_COMMAND = 0.6  # Seconds. A shorter sound with no pitch may be a sneeze or a splash.
_FAINT = 0.03  # A word with fewer seconds of near voice than this was in the background.


@dataclass(frozen=True)
class Candidate:
    match: Parse
    words: Words
    fit: float  # Its score less that of the likeliest hypothesis, so 0 at best.
    near_miss: bool  # A word of it only sounded like the one in the grammar.
    before: float  # Seconds of near voice before its first word,
    gap: float  # the silence since then,
    among: float  # and near voice that no word explains, among its words
    after: float  # and after them.

    @property
    def meaning(self) -> tuple[str, frozenset[tuple[str, str | int]]]:
        return self.match.intent, frozenset(self.match.slots.items())


@dataclass(frozen=True)
class Evidence:
    words: Words  # The likeliest, without those of the background.
    candidates: Sequence[Candidate]
    talk_fit: float  # The fit of the likeliest hypothesis that holds no command.
    voice: float  # Seconds of near voice.
    clarity: float  # How far that stands above the room, in dB. A whisper, being noise, has none.
    hypotheses: Sequence[tuple[Words, float, Candidate | None]]  # Each with its fit and command.


def gather(
    hypotheses: Sequence[Hypothesis],
    utterance: Utterance,
    phrases: DecoderGrammar,
    earlier: Words = (),
) -> Evidence:
    """With `earlier` words, the utterance is read as their continuation."""
    voice = _VoiceClock(utterance)
    ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)
    read = []
    for hypothesis in ranked:
        fit = hypothesis.score - ranked[0].score
        command = next(_candidates(hypothesis, fit, voice, phrases, earlier), None)
        read.append((tuple(word.text for word in hypothesis.words), fit, command))
    candidates = [command for _, _, command in read if command]
    others = [(fit, words) for words, fit, command in read if not command]
    # "Slow it", the start of "slow it down", is no evidence against "slower".
    intents = {candidate.match.intent for candidate in candidates}
    talk = (
        fit
        for fit, words in others
        if not intents or len(words) < 2 or not phrases.begun(words) & intents
    )
    talk_fit = next(talk, -math.inf)
    likeliest = _trimmed(ranked[0].words, voice) if ranked else ()
    words = (*earlier, *(word.text for word in likeliest))
    whispered = voice.total >= _WHISPERED_COMMAND and not is_spoken(utterance)
    clarity = 0.0 if whispered else utterance.loudness - utterance.noise
    return Evidence(words, candidates, talk_fit, voice.total, clarity, read)


def _candidates(
    hypothesis: Hypothesis,
    fit: float,
    voice: "_VoiceClock",
    phrases: DecoderGrammar,
    earlier: Words,
) -> Iterator[Candidate]:
    for span in _spans(hypothesis.words, voice):
        as_heard = (*earlier, *(phrases.homophones.get(word.text, word.text) for word in span))
        as_meant = tuple(phrases.near_misses.get(word, word) for word in as_heard)
        for words in (as_heard, as_meant):
            if match := phrases.parse(words):
                start = span[0].start - _WORD_SLACK
                before, gap = voice.until(start), voice.gap_at(start)
                after = voice.total - voice.until(span[-1].end + _WORD_SLACK)
                among = max(voice.total - before - after - voice.within(span), 0)
                yield Candidate(match, words, fit, words != as_heard, before, gap, among, after)


class _VoiceClock:
    """Counts the seconds of near voice in any part of an utterance."""

    def __init__(self, utterance: Utterance) -> None:
        self._sums: list[int] = [0, *accumulate(map(int, utterance.foreground()))]
        self.total = self._sums[-1] * FRAME_SECONDS

    def until(self, time: float) -> float:
        return self._sums[self._index(time)] * FRAME_SECONDS

    def within(self, words: Sequence[TimedWord], slack: float = _WORD_SLACK) -> float:
        seconds, reached = 0.0, 0.0
        for word in words:
            seconds += self.until(word.end + slack) - self.until(max(word.start - slack, reached))
            reached = word.end + slack
        return seconds

    def gap_at(self, time: float) -> float:
        """For how long the voice had been silent by then."""
        index = self._index(time)
        return (index - self._sums.index(self._sums[index])) * FRAME_SECONDS

    def _index(self, time: float) -> int:
        return min(max(round(time / FRAME_SECONDS), 0), len(self._sums) - 1)


def _spans(words: Sequence[TimedWord], voice: _VoiceClock) -> Iterator[Sequence[TimedWord]]:
    """What may be the command, longest first: it ends the utterance, but need not begin it."""
    known = [word for word in words if word.text != UNKNOWN]
    near = _trimmed(known, voice)
    if not near:
        return
    yield known
    if len(near) < len(known):
        yield near
    for start in range(max(len(near) - _LONGEST_COMMAND, 1), len(near)):
        yield near[start:]


def _trimmed(words: Sequence[TimedWord], voice: _VoiceClock) -> Sequence[TimedWord]:
    near = [index for index, word in enumerate(words) if voice.within([word], 0) > _FAINT]
    return words[near[0] : near[-1] + 1] if near else ()
