"""Leaves out the dear opinions, on a machine where a child would wait too long for them."""

import statistics
import time
from collections import deque
from collections.abc import Callable, Iterator
from enum import StrEnum

from voice_game.hearing.confidence import Belief, Confidence
from voice_game.hearing.evidence import Evidence, Opinion
from voice_game.hearing.features import Circumstances

# Seconds that they take for each second of sound.
_SLOW, _TOO_SLOW = 0.25, 1.0
_LEAST_SOUND = 1.5  # Seconds. Some of their cost does not depend on its length.
TIMINGS_KEPT = 5
_FEWEST = 3  # One or two may be of a new decoder, or of a busy moment.
_STALE = 600.0  # Seconds, after which a timing is forgotten, so that they are tried again.
_GOOD_ENOUGH = 0.85  # The probability of a command. It is then acted on in any case.


class Effort(StrEnum):
    FULL = "full"
    SPARING = "sparing"  # They are asked only about her own words, and about real doubt.
    LEAST = "least"  # They are never asked.


class TimedConfidence(Confidence):
    """Only for live play, since its verdicts depend on the machine."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._timings: deque[tuple[float, float]] = deque(maxlen=TIMINGS_KEPT)  # When, and cost.
        self._began = 0.0

    @property
    def effort(self) -> Effort:
        costs = [cost for at, cost in self._timings if self._clock() - at < _STALE]
        cost = statistics.median(costs) if len(costs) >= _FEWEST else 0
        return Effort.FULL if cost < _SLOW else Effort.SPARING if cost < _TOO_SLOW else Effort.LEAST

    def weigh(self, evidence: Evidence, around: Circumstances, asked: Iterator[Opinion]) -> Belief:
        belief = super().weigh(evidence, around, asked)
        if Opinion.OPEN in evidence.transcripts:
            now, sound = self._clock(), max(evidence.utterance.age, _LEAST_SOUND)
            self._timings.append((now, (now - self._began) / sound))
        return belief

    def is_settled(self, belief: Belief, evidence: Evidence) -> bool:
        if belief.opinion == Opinion.PHONES:
            self._began, effort = self._clock(), self.effort
            is_likely = belief.right >= _GOOD_ENOUGH and evidence.phrases.is_awake
            if effort is Effort.LEAST or (effort is Effort.SPARING and is_likely):
                return True
        return super().is_settled(belief, evidence)
