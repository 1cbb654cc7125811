"""Weighs the evidence: act, check or ignore, and how long to wait for more.

Strengths and margins are in the units of the recogniser's scores: natural logarithms of odds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.core.events import Command, Miss, Recognition, Talk, Understood, Unsure
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.evidence import Candidate, Evidence

# Seconds of pause after which a verdict stands.
AT_ONCE = 0.18  # Longer than the silence inside a word such as "spotted".
_BREATH = 0.5  # When the silence is itself evidence that this was not the start of a sentence.
_THINKING = 1.7  # When the words so far ask for more.

# How strong a command must be, against talk, for each outcome.
_ACT_AT_ONCE = 7.0
_ACT = 4.5
_CHECK = 2.0
_CHECK_AWAITED = -1.0  # A short remark, just when one word was asked for.
_MARGIN = 3.0  # To act, it must also lead every other command by this much.
_LISTED = 8.0  # How far behind the best the recogniser can be trusted to list a rival.
_LISTED_IN_NOISE = 4.5

# What makes a command stronger or weaker.
_MOST_SUPPORT = 5.0  # Its lead over talk. The recogniser reports no rival much further behind.
_PER_LETTER = 0.6  # Talk is seldom mistaken for a long command.
_MOST_LETTERS = 14
_EXPECTED = 1.5  # It answers the open question,
_ONE_WORD_EXPECTED = 2.5  # which one word can answer.
_WEIGHTY = 1.5
_RARE = 1.5
_IN_NOISE = 2.0
_IN_QUIET = 0.5
_NEAR_MISS = 1.5
_NEAR_MISS_DOUBT = 2.0  # How much clearer a near miss must be, to be acted on.
_PER_STRAY_SECOND = 25.0  # Of voice that is not part of it.
_CROWDING = ((0.12, 9.0), (0.5, 4.0), (2.0, 2.0))  # The cost of other talk within so many seconds.
_UNLIKELY_AFTER_TALK = 1.8

_MISSING_WORD = 0.25  # Seconds of voice, in the middle of a command, that no word explains.
_SHORT_REMARK = 0.9  # Seconds of near voice.
_LONGEST_COMMAND = 2.0
_ALONE = 2.0  # Seconds since other talk.
_NOISY_DB = 22.0


@dataclass(frozen=True)
class Circumstances:
    """What surrounds an utterance."""

    quiet_before: float = math.inf  # Seconds since talk that was about as loud.
    awaited: bool = False  # The speaker has just asked its question.


@dataclass(frozen=True)
class Verdict:
    heard: Recognition
    wait: float
    reason: str
    evidence: Evidence | None = None


class ConfidenceScorer:
    """`caution` raises the bar for acting without a check, or lowers it if negative."""

    def __init__(
        self, phrases: DecoderGrammar, circumstances: Circumstances, caution: float
    ) -> None:
        self._phrases = phrases
        self._circumstances = circumstances
        self._caution = caution

    def weigh(self, evidence: Evidence) -> Verdict:
        reason = "no alternative is a command here"
        if merits := self._merits(evidence.candidates):
            merit, best = max(merits, key=lambda pair: pair[0])
            rivals = (other for other, rival in merits if rival.meaning != best.meaning)
            strength = self._strength(best, evidence)
            if strength >= (
                bar := _CHECK_AWAITED if self.may_be_short_answer(evidence) else _CHECK
            ):
                # The list ends just below a poor fit, so its rivals may merely be missing from it.
                listed = _LISTED_IN_NOISE if evidence.clarity < _NOISY_DB else _LISTED
                margin = min(merit - max(rivals, default=-math.inf), listed + best.fit)
                return self._command(best, strength, margin, evidence)
            reason = f"{self._strength_in_words(best, strength)}, and a check needs {bar:.1f}"
        words = evidence.words
        if self._begins_well(evidence) or self._phrases.ends_in_correction(words):
            wait = _THINKING
        else:
            wait = _BREATH if evidence.voice < _SHORT_REMARK else AT_ONCE
        if self._was_addressed(evidence):
            reason += "; it was short, and seemed to be an answer"
            return Verdict(Miss(" ".join(words)), wait, reason, evidence)
        return Verdict(Talk(" ".join(words)), wait, reason, evidence)

    def may_be_short_answer(self, evidence: Evidence) -> bool:
        short = 0 < evidence.voice < _SHORT_REMARK
        return short and self._circumstances.awaited and self._phrases.one_word_answers

    def wants_second_opinion(self, evidence: Evidence, heard: Recognition) -> bool:
        """An accent or noise can push the answer out of the recogniser's list altogether."""
        if isinstance(heard, Command) and heard.intent in self._phrases.intent_filter.expected:
            return False
        if evidence.clarity < _NOISY_DB and self._circumstances.quiet_before > _BREATH:
            return 0 < evidence.voice < _LONGEST_COMMAND
        is_long_miss = not isinstance(heard, Understood) and len(evidence.words) > 2
        if is_long_miss and self._begins_well(evidence):
            return True
        return self.may_be_short_answer(evidence) and not isinstance(heard, Command)

    def _begins_well(self, evidence: Evidence) -> bool:
        short = evidence.voice < _LONGEST_COMMAND
        return short and self._phrases.begins_answer(evidence.words[:2])

    def _was_addressed(self, evidence: Evidence) -> bool:
        """Whether words that were not understood deserve a "Once more?"."""
        if not self._phrases.is_awake or self._circumstances.quiet_before < _ALONE:
            return False
        began_well = len(evidence.words) > 1 and self._begins_well(evidence)
        return self.may_be_short_answer(evidence) or (began_well and evidence.voice < _SHORT_REMARK)

    def _command(
        self, best: Candidate, strength: float, margin: float, evidence: Evidence
    ) -> Verdict:
        raised = self._caution + _NEAR_MISS_DOUBT * best.near_miss
        whole = best.among < _MISSING_WORD
        sure = whole and min(strength - _ACT, margin - _MARGIN) >= raised
        kind = Command if sure else Unsure
        heard = kind(" ".join(best.words), best.match.intent, best.match.slots)
        reason = (
            f"{self._strength_in_words(best, strength)} and leads other commands by {margin:.1f}, "
            f"where acting needs {_ACT + raised:.1f} and {_MARGIN + raised:.1f}"
        )
        if not whole:
            reason += f"; {best.among:.2f} s of voice inside it fits no word"
        prompt = sure and (strength >= _ACT_AT_ONCE or self._is_asked_for(best))
        wait = _THINKING if best.match.unfinished else AT_ONCE if prompt else _BREATH
        return Verdict(heard, wait, reason, evidence)

    def _strength_in_words(self, best: Candidate, strength: float) -> str:
        stray, quiet = best.before + best.after, self._circumstances.quiet_before
        drawbacks = [
            *(["a near miss"] if best.near_miss else []),
            *([f"with {stray:.2f} s of other voice round it"] if stray else []),
            *([f"{max(quiet, 0):.1f} s after other talk"] if _crowding(quiet) else []),
        ]
        aside = f" ({', '.join(drawbacks)})" if drawbacks else ""
        return f'"{" ".join(best.words)}"{aside} has a strength of {strength:.1f} against talk'

    def _merits(self, candidates: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
        """How each compares with the others. Within an intent, a weighty form is the rarer."""
        plain = {c.match.intent for c in candidates if not c.match.weighty}
        rare = (c.match.weighty and c.match.intent in plain for c in candidates)
        return [
            (candidate.fit + self._plausibility(candidate) - _RARE * is_rare, candidate)
            for candidate, is_rare in zip(candidates, rare, strict=True)
        ]

    def _strength(self, candidate: Candidate, evidence: Evidence) -> float:
        """How it compares with talk."""
        support = min(candidate.fit - evidence.talk_fit, _MOST_SUPPORT)
        length = _PER_LETTER * min(self._phrases.letters(candidate.words), _MOST_LETTERS)
        asked_for = self._is_asked_for(candidate)
        crowded = _crowding(self._circumstances.quiet_before) * self._wariness(candidate)
        prior = self._plausibility(candidate) + _ONE_WORD_EXPECTED * asked_for
        if evidence.clarity < _NOISY_DB:
            # Noise hides the difference from talk, so what was likely beforehand counts for more.
            prior += _IN_NOISE if self._is_likely(candidate) else -_IN_NOISE
        elif not asked_for:
            # In a quiet room, a command that fits worse than talk was seldom said.
            support += _IN_QUIET * min(support, 0)
        return support + length + prior - crowded

    def _plausibility(self, candidate: Candidate) -> float:
        most = _crowding(candidate.gap) * max(candidate.before, 1)
        lead_up = min(_PER_STRAY_SECOND * candidate.before, most)
        return (
            _EXPECTED * self._is_expected(candidate)
            - _WEIGHTY * candidate.match.weighty
            - _NEAR_MISS * candidate.near_miss
            # In noise the recogniser drops words from the middle of a true command.
            - _PER_STRAY_SECOND * (candidate.after + candidate.among / 2)
            - lead_up * self._wariness(candidate)
        )

    def _wariness(self, candidate: Candidate) -> float:
        """A child thinks aloud before a call. Anything else at the end of talk is more talk."""
        return 1.0 if self._is_likely(candidate) else _UNLIKELY_AFTER_TALK

    def _is_asked_for(self, candidate: Candidate) -> bool:
        return self._phrases.one_word_answers and self._is_expected(candidate)

    def _is_likely(self, candidate: Candidate) -> bool:
        return self._is_expected(candidate) and not candidate.match.weighty

    def _is_expected(self, candidate: Candidate) -> bool:
        return candidate.match.intent in self._phrases.intent_filter.expected


def _crowding(gap: float) -> float:
    return next((cost for seconds, cost in _CROWDING if gap < seconds), 0.0)
