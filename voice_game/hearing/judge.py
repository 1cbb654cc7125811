"""Weighs the evidence: act, check or ignore, and how long to wait for more.

Strengths and margins are in the units of the recogniser's scores, natural logarithms of odds.
"""

from dataclasses import dataclass

from voice_game.core.events import Heard
from voice_game.hearing.evidence import Candidate, Evidence
from voice_game.hearing.phrases import Phrases

AT_ONCE = 0.18  # Seconds of pause: longer than the silence inside a word such as "spotted".
_BREATH = 0.5  # Before a check, or before giving up on a short remark.
_THINKING = 1.5  # When the words so far ask for more.

_ACT = 7.0
_CHECK = 3.0
_MARGIN = 2.0
_MOST_SUPPORT = 4.0
_PER_LETTER = 0.7
_MOST_LETTERS = 14
_EXPECTED = 4.0
_WEIGHTY = 1.5
_PER_UNEXPLAINED_SECOND = 25.0
_CROWDING = ((0.12, 9.0), (0.5, 4.0), (2.0, 2.0))  # The cost of other talk within so many seconds.
_SHORT_REMARK = 1.0  # Seconds of near voice.


@dataclass(frozen=True)
class Verdict:
    heard: Heard
    wait: float  # Seconds of pause after which it stands.


class Judge:
    def __init__(self, caution: float = 0.0) -> None:
        self._caution = caution

    def weigh(self, evidence: Evidence, phrases: Phrases, quiet_before: float) -> Verdict:
        def merit(candidate: Candidate) -> float:
            return candidate.fit - _stray_cost(candidate, quiet_before)

        unfinished = phrases.asks_for_more(evidence.words)
        best = max(evidence.candidates, key=merit, default=None)
        if best:
            rivals = [merit(c) for c in evidence.candidates if c.meaning != best.meaning]
            margin = merit(best) - max(rivals, default=-99)
            support = min(best.fit - evidence.talk_fit, _MOST_SUPPORT)
            strength = support + _prior(best, phrases) - _stray_cost(best, quiet_before)
            if strength >= _CHECK:
                sure = min(strength - _ACT, margin - _MARGIN) >= self._caution
                match = best.match
                heard = Heard(" ".join(best.words), match.intent, match.slots, sure)
                wait = AT_ONCE if sure else _THINKING if unfinished else _BREATH
                return Verdict(heard, _THINKING if match.unfinished else wait)
        wait = _BREATH if evidence.voice < _SHORT_REMARK else AT_ONCE
        return Verdict(Heard(" ".join(evidence.words)), _THINKING if unfinished else wait)


def _prior(candidate: Candidate, phrases: Phrases) -> float:
    letters = min(sum(map(len, candidate.words)), _MOST_LETTERS)
    expected = candidate.match.intent in phrases.book.listening.expected
    return _PER_LETTER * letters + _EXPECTED * expected - _WEIGHTY * candidate.match.weighty


def _stray_cost(candidate: Candidate, quiet_before: float) -> float:
    gap = min(candidate.gap, quiet_before)
    crowding = next((cost for seconds, cost in _CROWDING if gap < seconds), 0.0)
    return crowding + _PER_UNEXPLAINED_SECOND * candidate.unexplained
