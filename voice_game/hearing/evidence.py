"""Turns a recogniser's hypotheses into commands, each with the evidence for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import FRAME_SECONDS, Samples
from voice_game.core.events import Command, Recognition, Talk, Understood, Unsure
from voice_game.core.learnt import Example
from voice_game.hearing import phones
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.learnt.examples import example_of
from voice_game.hearing.recognisers import UNKNOWN, Hypothesis, TimedWord
from voice_game.hearing.sounds import voiced_seconds
from voice_game.hearing.utterance import Utterance
from voice_game.language.free_speech.analysis import Analysis
from voice_game.language.free_speech.disfluency import fluent
from voice_game.language.parser import Parse
from voice_game.language.words import Words

UNMISTAKABLE = 3  # Words. So long a command is no exclamation, and no mere mention of a piece.

_LONGEST_COMMAND = 12  # Words.
_WORD_SLACK = 0.06  # Seconds by which a word's edges may be out.
_FAINT = 0.03  # A word with fewer seconds of near voice than this was in the background.
_READ_FREELY = 4  # Hypotheses. Each takes a few milliseconds.
_QUIET_DB = 27  # Of the voice above the noise.
_VOSKS_DOUBT, _PHONES_DOUBT = 2, 1  # A smaller lead in score settles nothing.

Meaning = tuple[str, frozenset[tuple[str, str | int]]]


class Opinion(StrEnum):
    """In the order in which they are asked."""

    FIRST = "first"
    PHONES = "phones"
    DENOISED = "denoised"
    OPEN = "open"


class Stray(NamedTuple):
    """Seconds of near voice that are no part of a command."""

    before: float = 0.0
    among: float = 0.0
    after: float = 0.0
    loud: float = 0.0  # Of all three, what is too loud to be an echo or a television.
    gap: float = 0.0  # The silence between what came before and the command.


@dataclass(frozen=True)
class Candidate:
    heard: Understood  # Unsure, if these words would be checked even when typed.
    said: Words  # Its words in this utterance.
    template: Parse | None  # None for her own words.
    stray: Stray
    is_learnt: bool = False  # Her examples say so, and perhaps no recogniser does.

    @property
    def meaning(self) -> Meaning:
        return self.heard.intent, frozenset(self.heard.slots.items())

    def includes(self, other: "Candidate") -> bool:
        """ "Found it, deer" is no rival to "Mia found it, deer"."""
        intent, slots = self.meaning
        unnamed = frozenset(each for each in slots if each[0] != "player") or slots
        return other.meaning in (self.meaning, (intent, unnamed))


class Likeness(NamedTuple):
    """How like one of her learnt words an utterance is."""

    candidate: Candidate | None
    distance: float
    mean: float  # The same, with all its nearest examples counting alike.
    lead: float  # Over the nearest other meaning.
    spread: float | None  # Among the word's own examples.
    examples: tuple[Example, ...]  # The nearest few.


class Transcript(NamedTuple):
    words: Words  # Without those of the background.
    score: float
    fit: float  # Its score less that of the likeliest, so 0 at best.
    candidate: Candidate | None
    is_talk: bool  # It is neither a command nor the start of one.


@dataclass
class Evidence:
    """It grows as opinions are asked. With `earlier` words, the utterance continues them."""

    utterance: Utterance
    phrases: DecoderGrammar
    earlier: Words = ()
    transcripts: dict[Opinion, list[Transcript]] = field(default_factory=dict)
    phones: Samples | None = None
    suggested: list[Candidate] = field(default_factory=list)  # By the phones alone,
    sound_alikes: list[Words] = field(default_factory=list)  # as are these everyday words.
    as_text: Recognition = field(default_factory=Talk)  # What the open words would mean, typed.
    analysis: Analysis | None = None  # Of those words.
    novelty: Callable[[Words, int], int] = lambda words, n: 0  # The open vocabulary's.
    likenesses: list[Likeness] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._near = _VoiceClock(self.utterance.foreground())
        self._loud = _VoiceClock(self.utterance.loudest_voice())
        self.voice, self.loud_voice = self._near.total, self._loud.total  # Seconds.
        self.voiced = voiced_seconds(self.utterance)

    @property
    def words(self) -> Words:
        """The likeliest, by the opinion that knows the most words."""
        best = self.transcripts.get(Opinion.OPEN) or self.transcripts[Opinion.FIRST]
        return (*self.earlier, *(best[0].words if best else ()))

    @cached_property
    def example(self) -> Example | None:
        return example_of(self.utterance)

    @property
    def is_clear(self) -> bool:
        """Whether the open words are an example's, or the first opinion's too."""
        first = self.transcripts[Opinion.FIRST]
        return not self.novelty(self.words, 2) or any(t.words == self.words for t in first[:1])

    def is_unanimous(self, candidate: Candidate, *, but_for_open: bool = False) -> bool:
        """Whether every decoder, the open one too, hears this command first and nothing else."""
        asked = (v for k, v in self.transcripts.items() if not (but_for_open and k is Opinion.OPEN))
        best = (each[0].candidate if each else None for each in asked)
        is_alone = Opinion.OPEN in self.transcripts and not candidate.stray.loud
        return is_alone and all(c and c.template and c.meaning == candidate.meaning for c in best)

    def is_a_toss_up(self, candidate: Candidate) -> bool:
        """Whether, with no noise to blame, nothing tells a lone word from an everyday one."""
        is_quiet = self.utterance.loudness - self.utterance.noise > _QUIET_DB
        said = candidate.said
        is_lone_word = candidate.template and len(said) == 1 and not candidate.is_learnt
        if self.phones is None or not (is_lone_word and is_quiet):
            return False
        first, opened = self.transcripts[Opinion.FIRST], self.transcripts.get(Opinion.OPEN, [])
        if not any(each.is_talk and each.fit > -_VOSKS_DOUBT for each in first):
            return False
        rivals = [
            each.words
            for each in (*first, *opened)
            if (each.words in self.sound_alikes or each in opened[:1])
            and not (self.phrases.parse(each.words) or phones.sound_the_same(each.words, said))
        ]
        fit, *others = phones.fits(self.phones, [said, *rivals])
        return any(other > fit - _PHONES_DOUBT for other in others)

    def add(
        self,
        opinion: Opinion,
        hypotheses: Sequence[Hypothesis],
        read_freely: Callable[[str], Recognition] | None = None,
    ) -> None:
        ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)
        read = []
        for rank, hypothesis in enumerate(ranked):
            words = tuple(word.text for word in _trimmed(hypothesis.words, self._near))
            candidate = next(self._by_template(hypothesis), None)
            is_whole = candidate and len(candidate.said) >= min(len(words), UNMISTAKABLE)
            if read_freely and rank < _READ_FREELY and not is_whole:
                heard = read_freely(" ".join(word for word in words if word != UNKNOWN))
                self.as_text = heard if rank == 0 else self.as_text
                if isinstance(heard, Understood) and not self._has_a_wrong_name(words, heard):
                    candidate = Candidate(heard, words, None, self._stray(hypothesis.words))
            read.append((words, hypothesis.score, hypothesis.score - ranked[0].score, candidate))
        # "Slow it", the start of "slow it down", is no evidence against "slower".
        intents = {candidate.heard.intent for *_, candidate in read if candidate}
        self.transcripts[opinion] = [
            Transcript(
                words, score, fit, candidate, not (candidate or self._begins(words, intents))
            )
            for words, score, fit, candidate in read
        ]

    def candidate_for(self, said: Words) -> Candidate | None:
        words = (*self.earlier, *(self.phrases.homophones.get(word, word) for word in said))
        for each in (words, fluent(words)):
            if match := self.phrases.parse(each):
                heard = Command(" ".join(each), match.intent, match.slots)
                return Candidate(heard, said, match, Stray())
        return None

    def _has_a_wrong_name(self, words: Words, heard: Understood) -> bool:
        """Typed, "donkey" may be a slip for "monkey", and "play dino" chat. Spoken, neither is."""
        if isinstance(heard, Unsure) and not heard.loose:
            return True
        openings = (answer[:-1] for answer in self.phrases.plain_answers if answer[:-1])
        is_vague = heard.intent in self.phrases.harmless or not heard.slots
        return is_vague and words[:-1] in openings

    def _begins(self, words: Words, intents: set[str]) -> bool:
        return len(words) > 1 and bool(self.phrases.begun(words) & intents)

    def _by_template(self, hypothesis: Hypothesis) -> Iterator[Candidate]:
        for span in self._spans([word for word in hypothesis.words if word.text != UNKNOWN]):
            if candidate := self.candidate_for(tuple(word.text for word in span)):
                yield replace(candidate, stray=self._stray(span))

    def _spans(self, words: Sequence[TimedWord]) -> Iterator[Sequence[TimedWord]]:
        """What may be the command, longest first: it ends the loudest talker's words."""
        near, loud = _trimmed(words, self._near), _trimmed(words, self._loud)
        if not near:
            return
        yield words
        for last in reversed(near[near.index(loud[-1]) :] if loud else near[-1:]):
            end = near.index(last) + 1
            yield from (near[start:end] for start in range(max(end - _LONGEST_COMMAND, 0), end))

    def _stray(self, span: Sequence[TimedWord]) -> Stray:
        near, loud, start = self._near, self._loud, span[0].start - _WORD_SLACK
        before, after = near.until(start), near.total - near.until(span[-1].end + _WORD_SLACK)
        among = max(near.total - before - after - near.within(span), 0)
        return Stray(
            before, among, after, max(loud.total - loud.within(span), 0), near.gap_at(start)
        )


class _VoiceClock:
    """Counts the seconds of voice in any part of an utterance."""

    def __init__(self, is_voice: NDArray[np.bool_]) -> None:
        self._sums: list[int] = [0, *accumulate(map(int, is_voice))]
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


def _trimmed(words: Sequence[TimedWord], voice: _VoiceClock) -> Sequence[TimedWord]:
    near = [index for index, word in enumerate(words) if voice.within([word], 0) > _FAINT]
    return words[near[0] : near[-1] + 1] if near else ()
