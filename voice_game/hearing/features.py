"""What the confidence is worked out from. Each feature has a name, and its weight is fitted.

Scores are natural logarithms of odds. Most features are scaled to lie between 0 and 1, and stop
there, so that no freak value outweighs the rest.
"""

import difflib
import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from voice_game.audio.samples import Samples
from voice_game.core.events import Miss, Remark, Talk, Unsure
from voice_game.hearing import phones
from voice_game.hearing.evidence import (
    UNMISTAKABLE,
    Candidate,
    Evidence,
    Meaning,
    Opinion,
    Transcript,
)
from voice_game.language.free_speech.analysis import ASIDE, Analysis
from voice_game.language.words import Words

Features = dict[str, float]

_LISTED = 10.0  # The recogniser seldom lists a hypothesis that is further behind its best.
_STRAY_COST = 10.0  # A second, in choosing among hypotheses that mean the same.
_WORDINGS = 3  # Of one meaning, that are tried against the phones.


@dataclass(frozen=True)
class Circumstances:
    """What surrounds an utterance."""

    quiet_before: float = math.inf  # Seconds since talk that was about as loud.
    talk_lately: float = 0.0  # Seconds of such talk.
    awaited: bool = False  # The speaker has just asked its question.
    is_background: bool = False  # It is softer than the players, and may well be the room's.
    last_words: Words = ()  # Of the utterance just before, if nothing came of it.


class Contender(NamedTuple):
    """One thing that the utterance may be. With no candidate, words that were not understood."""

    candidate: Candidate | None
    features: Features


def contenders(evidence: Evidence, around: Circumstances) -> list[Contender]:
    """Talk for somebody else is not among them: it is what they are measured against."""
    shared = of_the_utterance(evidence, around)
    by_meaning = _by_meaning(evidence)
    spoken = None if evidence.phones is None else _PhoneFits(evidence.phones, evidence, by_meaning)
    shared |= spoken.of_the_utterance() if spoken else {}
    found = [Contender(None, shared | _again(shared, "if not understood"))]
    for meaning, candidates in by_meaning.items():
        own = _of_the_command(candidates[0], evidence, shared)
        own |= spoken.of(meaning) if spoken else {}
        for opinion, transcripts in evidence.transcripts.items():
            own |= _of_the_opinion(opinion, transcripts, meaning, shared["noisy"])
        own |= _between_opinions(evidence, meaning)
        if candidates[0].template is None:
            own |= _again(shared, "in her own words") | _of_her_own(candidates[0], evidence)
        found.append(Contender(_as_checked(candidates[0], evidence), shared | own))
    return found


def _again(features: Features, when: str) -> Features:
    """Length, for one, tells against a command, but hardly against her own words."""
    return {f"{name}, {when}": value for name, value in features.items()}


def _by_meaning(evidence: Evidence) -> dict[Meaning, list[Candidate]]:
    """Each meaning's candidates, with the one that explains the sound best first."""
    scored = [
        (each.fit - _STRAY_COST * sum(each.candidate.stray[:3]), each.candidate)
        for transcripts in evidence.transcripts.values()
        for each in transcripts
        if each.candidate
    ]
    ranked = sorted(scored, key=lambda pair: (pair[1].template is None) - pair[0])
    found: dict[Meaning, list[Candidate]] = {}
    for candidate in (*(candidate for _, candidate in ranked), *evidence.suggested):
        found.setdefault(candidate.meaning, []).append(candidate)
    return found


def _as_checked(candidate: Candidate, evidence: Evidence) -> Candidate:
    """Words that would be checked if they were typed are no surer for being spoken."""
    typed = evidence.as_text
    same = (candidate.heard.intent, candidate.heard.slots)
    if len(candidate.said) >= UNMISTAKABLE and candidate.template:
        return candidate
    if isinstance(typed, Unsure) and typed.loose and (typed.intent, typed.slots) == same:
        return Candidate(typed, evidence.words, None, candidate.stray)
    return candidate


def of_the_utterance(evidence: Evidence, around: Circumstances) -> Features:
    utterance, phrases = evidence.utterance, evidence.phrases
    features = {
        "prior": 1.0,
        "noisy": 1 - ramp(utterance.loudness - utterance.noise, 10, 35),
        "brief": 1 - ramp(evidence.voice, 0.05, 0.25),
        "long": ramp(evidence.loud_voice, 0.3, 1.2),
        "very long": ramp(evidence.loud_voice, 1.2, 2.5),
        "pitched": ramp(evidence.voiced, 0, 0.15),
        "just after talk": 1 - ramp(around.quiet_before, 0.2, 1),
        "soon after talk": 1 - ramp(around.quiet_before, 1, 3),
        "among talk": ramp(around.talk_lately, 0, 3),
        "awaited": float(around.awaited and phrases.is_awake),
        "one word would answer": float(phrases.one_word_answers),
        "asleep": float(not phrases.is_awake),
        "begins like an answer": float(phrases.begins_answer(evidence.words[:2])),
        "many words": ramp(len(evidence.words), 1, 7),
    }
    return features | (_of_the_open_words(evidence, evidence.analysis) if evidence.analysis else {})


def _of_the_open_words(evidence: Evidence, analysis: Analysis) -> Features:
    """Talk about other things fits the examples' words badly, and in many ways."""
    opened, first = evidence.transcripts[Opinion.OPEN], evidence.transcripts[Opinion.FIRST]
    behind = [-each.fit for each in opened] + [_LISTED] * 10
    addressed = (p for label, p in analysis.probabilities.items() if label != ASIDE)
    words, first_words = (each[0].words if each else () for each in (opened, first))
    new_pairs = evidence.novelty(evidence.words, 2)
    odds = [math.exp(each.fit / 2) for each in opened]
    agreeing = [
        sum(odd for odd, each in zip(odds, opened, strict=True) if word in each.words) / sum(odds)
        for word in words
    ]
    return {
        "a new pair of words": ramp(new_pairs, 0, 1),
        "new pairs of words": ramp(new_pairs, 1, 4),
        "reads as an aside": float(
            isinstance(evidence.as_text, Talk) and bool(evidence.as_text.text)
        ),
        "reads as for an assistant": float(analysis.is_for_an_assistant),
        "reads as a remark": float(isinstance(evidence.as_text, Remark)),
        "reads as garbled": float(isinstance(evidence.as_text, Miss)),
        "reads rather like an aside": ramp(logit(analysis.probabilities.get(ASIDE, 0)), -7, 3),
        "reads clearly": ramp(logit(max(addressed, default=0)), -3, 4),
        "open: lead over the next": ramp(behind[1], 0, 6),
        "open: lead over the tenth": ramp(behind[9], 0, _LISTED),
        "open: words agreed on": statistics.fmean(agreeing or [0]),
        "open: words of the first": difflib.SequenceMatcher(None, words, first_words).ratio(),
        "open: gain": ramp(opened[0].score - first[0].score, 0, 30) if opened and first else 0,
    }


def _of_the_command(candidate: Candidate, evidence: Evidence, shared: Features) -> Features:
    template, stray, phrases = candidate.template, candidate.stray, evidence.phrases
    expected = candidate.heard.intent in phrases.intent_filter.expected
    weighty = bool(template and template.weighty)
    likely = float(expected and template is not None and not weighty)
    letters = phrases.letters((*evidence.earlier, *candidate.said))
    lead_up = ramp(stray.before, 0, 0.3)
    return {
        "answers the question": float(expected),
        "plain answer": likely,
        "plain answer in noise": likely * shared["noisy"],
        "one-word answer": likely * shared["one word would answer"],
        "weighty": float(weighty),
        "rare answer": float(bool(template and template.rare)),
        "unfinished": float(bool(template and template.unfinished)),
        "letters": ramp(letters, 2, 14) * (template is not None),
        "many letters": ramp(letters, 12, 24) * (template is not None),
        "several words in noise": likely * (len(candidate.said) > 1) * shared["noisy"],
        "voice before": lead_up,
        "much voice before": ramp(stray.before, 0.3, 1.2),
        "voice before a long answer": lead_up * likely * ramp(letters, 6, 12),
        "a gap after that voice": lead_up * ramp(stray.gap, 0, 0.2),
        "voice among": ramp(stray.among, 0, 0.3),
        "voice after": ramp(stray.after, 0, 0.3),
        "loud voice beside": ramp(stray.loud, 0, 0.25),
    }


def _of_her_own(candidate: Candidate, evidence: Evidence) -> Features:
    return {
        "own words, in doubt": float(isinstance(candidate.heard, Unsure)),
        "own words: new pairs": ramp(evidence.novelty(candidate.said, 2), 0, 3),
        "own words: new triples": ramp(evidence.novelty(candidate.said, 3), 0, 4),
    }


def _of_the_opinion(
    opinion: Opinion, transcripts: Sequence[Transcript], meaning: Meaning, noisy: float
) -> Features:
    own = next(_meaning(transcripts, meaning), None)
    fit = max(own.fit, -_LISTED) if own else -_LISTED
    talk = next((each.fit for each in transcripts if each.is_talk), -_LISTED)
    others = (t.fit for t in transcripts if t.candidate and t.candidate.meaning != meaning)
    rival = max(talk, command := next(others, -_LISTED))
    features = {
        "listed": float(own is not None),
        "fit": 1 + fit / _LISTED,
        "fit in noise": (1 + fit / _LISTED) * noisy,
        "close fit": ramp(fit, -3, 0),
        "lead over talk": ramp(fit - talk, 0, _LISTED),
        "lead over commands": ramp(fit - command, 0, _LISTED),
        "near lead, if quiet": ramp(fit - rival, -3, 4) * (1 - noisy),
    }
    return {f"{opinion}: {name}": value for name, value in features.items()}


def _between_opinions(evidence: Evidence, meaning: Meaning) -> Features:
    features = {}
    opened = evidence.transcripts.get(Opinion.OPEN, [])
    if (read := next(_meaning(opened, meaning), None)) and read.candidate:
        features["open: read with doubt"] = float(isinstance(read.candidate.heard, Unsure))
    own = next(_meaning(evidence.transcripts[Opinion.FIRST], meaning), None)
    if own and opened:
        lead = own.score - opened[0].score  # They heard the same sound, so can be compared.
        features["open: not far ahead"] = ramp(lead, -25, -5)
        features["open: not ahead"] = ramp(lead, -5, 1)
    return features


def _meaning(transcripts: Sequence[Transcript], meaning: Meaning) -> Iterator[Transcript]:
    return (each for each in transcripts if each.candidate and each.candidate.meaning == meaning)


class _PhoneFits:
    """How well each meaning's words fit the phones, beside the best that any sounds could."""

    def __init__(
        self, heard: Samples, evidence: Evidence, by_meaning: dict[Meaning, list[Candidate]]
    ) -> None:
        self._count = len(phones.likeliest(heard))
        wordings = {
            meaning: [*dict.fromkeys(each.said for each in candidates)][:_WORDINGS]
            for meaning, candidates in by_meaning.items()
        }
        talk = (t.words for each in evidence.transcripts.values() for t in each if t.is_talk)
        self._talk = [*dict.fromkeys((*talk, *evidence.sound_alikes))]
        tried = [*{evidence.words, *self._talk, *itertools.chain(*wordings.values())}]
        self._fit = dict(zip(tried, phones.fits(heard, tried), strict=True))
        self._talk.sort(key=self._fit.__getitem__, reverse=True)
        self._said = {m: max(each, key=self._fit.__getitem__) for m, each in wordings.items()}
        self._likeliest = self._fit[evidence.words]
        self._best_path = float(heard.max(axis=1).sum())

    def of_the_utterance(self) -> Features:
        return {
            "phones: any": ramp(self._count, 0, 2),
            "phones: many": ramp(self._count, 3, 12),
            "phones: very many": ramp(self._count, 12, 24),
            "phones: the words miss": 1 - ramp(self._likeliest, -40, 0),
            "phones: the words fit": ramp(self._likeliest / (self._count + 2), -2, 0),
        }

    def of(self, meaning: Meaning) -> Features:
        said = self._said[meaning]
        fit, best = self._fit[said], max(self._fit[each] for each in self._said.values())
        rivals = (each for each in self._talk if not phones.sound_the_same(each, said))
        talk = next(map(self._fit.__getitem__, rivals), -math.inf)
        return {
            "phones: fit": ramp(fit - best, -16, 0),
            "phones: close fit": ramp(fit - best, -5, 0),
            "phones: rough fit": ramp(fit / (self._count + 2), -4, 0),
            "phones: exact fit": ramp(fit, -12, 0),
            "phones: lead over talk": ramp(fit - talk, -8, 8),
            "phones: near lead": ramp(fit - talk, -3, 3),
            "phones: probability": ramp(fit + self._best_path, -6, 0),
        }


def logit(probability: float) -> float:
    return math.log((probability + 1e-4) / (1 - probability + 1e-4))


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, and 1 from `high`."""
    return min(max((value - low) / (high - low), 0.0), 1.0)
