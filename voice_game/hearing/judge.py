"""Weighs the evidence: act, check or ignore, and how long to wait for more.

Strengths and margins are in the units of the recogniser's scores: natural logarithms of odds.
"""

import math
from dataclasses import dataclass

from voice_game.core.events import Heard
from voice_game.hearing.evidence import Candidate, Evidence
from voice_game.hearing.phrases import Phrases

# Seconds of pause after which a verdict stands.
AT_ONCE = 0.18  # Longer than the silence inside a word such as "spotted".
_BREATH = 0.5  # When the silence is itself evidence that this was not the start of a sentence.
_THINKING = 1.5  # When the words so far ask for more.

# How strong a command must be for each outcome.
_ACT_AT_ONCE = 8.0
_ACT = 5.0
_CHECK = 3.0
_CHECK_AWAITED = -2.0  # A short remark, just when one word was asked for.
_MARGIN = 2.0  # To act, it must also lead every other command by this much.

# What makes a command stronger or weaker.
_MOST_SUPPORT = 5.0  # Its lead over talk. The recogniser reports no rival much further behind.
_PER_LETTER = 0.6  # Talk is seldom mistaken for a long command.
_MOST_LETTERS = 14
_EXPECTED = 1.5
_ONE_WORD_EXPECTED = 4.0
_WEIGHTY = 1.0
_NEAR_MISS = 1.0
_PER_STRAY_SECOND = 25.0
_CROWDING = ((0.12, 9.0), (0.5, 4.0), (2.0, 2.0))  # The cost of other talk within so many seconds.

_SHORT_REMARK = 0.9  # Seconds of near voice.


@dataclass(frozen=True)
class Setting:
    """What surrounds an utterance."""

    quiet_before: float = math.inf  # Seconds since talk that was about as loud.
    awaited: bool = False  # The speaker has just asked its question.


@dataclass(frozen=True)
class Verdict:
    heard: Heard
    wait: float


class Judge:
    """`caution` raises the bar for acting without a check, or lowers it if negative."""

    def __init__(self, phrases: Phrases, setting: Setting, caution: float) -> None:
        self._phrases = phrases
        self._setting = setting
        self._caution = caution

    def may_be_short_answer(self, evidence: Evidence) -> bool:
        short = 0 < evidence.voice < _SHORT_REMARK
        return short and self._setting.awaited and self._phrases.one_word_answers

    def weigh(self, evidence: Evidence) -> Verdict:
        words = evidence.words
        if self._phrases.ends_in_correction(words):
            patience = _THINKING
        elif self._phrases.begins_answer(words):
            patience = _THINKING
        else:
            patience = _BREATH
        if best := max(evidence.candidates, key=self._merit, default=None):
            strength = self._strength(best, evidence)
            if strength >= (_CHECK_AWAITED if self.may_be_short_answer(evidence) else _CHECK):
                rivals = (self._merit(c) for c in evidence.candidates if c.meaning != best.meaning)
                margin = self._merit(best) - max(rivals, default=-math.inf)
                sure = min(strength - _ACT, margin - _MARGIN) >= self._caution
                heard = Heard(" ".join(best.words), best.match.intent, best.match.slots, sure)
                if best.match.unfinished:
                    return Verdict(heard, _THINKING)
                if sure:
                    return Verdict(heard, AT_ONCE if strength >= _ACT_AT_ONCE else _BREATH)
                return Verdict(heard, _BREATH)
        if patience == _BREATH and evidence.voice >= _SHORT_REMARK:
            patience = AT_ONCE
        return Verdict(Heard(" ".join(words)), patience)

    def _merit(self, candidate: Candidate) -> float:
        """How it compares with other commands."""
        return candidate.fit + self._plausibility(candidate)

    def _strength(self, candidate: Candidate, evidence: Evidence) -> float:
        """How it compares with talk."""
        support = min(candidate.fit - evidence.talk_fit, _MOST_SUPPORT)
        length = _PER_LETTER * min(sum(map(len, candidate.words)), _MOST_LETTERS)
        crowded = _crowding(self._setting.quiet_before)
        return support + length + self._plausibility(candidate) - crowded

    def _plausibility(self, candidate: Candidate) -> float:
        expected = candidate.match.intent in self._phrases.listening.expected
        bonus = _ONE_WORD_EXPECTED if self._phrases.one_word_answers else _EXPECTED
        return (
            bonus * expected
            - _WEIGHTY * candidate.match.weighty
            - _NEAR_MISS * candidate.near_miss
            - _PER_STRAY_SECOND * candidate.unexplained
            - min(_PER_STRAY_SECOND * candidate.before, _crowding(candidate.gap))
        )


def _crowding(gap: float) -> float:
    return next((cost for seconds, cost in _CROWDING if gap < seconds), 0.0)
