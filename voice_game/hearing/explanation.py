"""Why an utterance was acted on, checked or ignored."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from voice_game.core.events import Slots
from voice_game.core.reports import Json
from voice_game.hearing.confidence import LEARNT
from voice_game.hearing.evidence import Evidence, Opinion

UNNOTICED = "no sound stood out from the room"


@dataclass(frozen=True)
class Alternative:
    text: str
    score: float  # Natural logarithm of its odds against the likeliest, so 0 at best.
    # For a learnt word, minus its distance.
    intent: str | None = None
    slots: Slots = field(default_factory=dict)
    opinion: str = Opinion.FIRST.value


@dataclass(frozen=True)
class Explanation:
    start: float  # Seconds before the verdict that the sound began,
    end: float  # and ended.
    level_db: float  # Above the room.
    alternatives: tuple[Alternative, ...]
    reason: str

    def to_json(self, now: float) -> Json:
        """With its times on the clock by which the verdict came at `now`."""
        return {
            "start": round(max(now - self.start, 0), 2),
            "end": round(max(now - self.end, 0), 2),
            "level_db": round(self.level_db, 1),
            "alternatives": [asdict(each) for each in self.alternatives],
            "reason": self.reason,
        }


def alternatives_in(evidence: Evidence | None) -> Iterator[Alternative]:
    """Each opinion's, likeliest first, with the best-scoring of those that have the same words."""
    for opinion, transcripts in evidence.transcripts.items() if evidence else ():
        told = set()
        for words, _, fit, candidate, _ in transcripts:
            if words not in told:
                told.add(words)
                heard = candidate.heard if candidate else None
                intent, slots = (heard.intent, dict(heard.slots)) if heard else (None, {})
                score = round(fit, 1) or 0.0
                yield Alternative(" ".join(words), score, intent, slots, opinion.value)
    for candidate, distance, *_ in evidence.likenesses if evidence else ():
        if candidate:
            heard = candidate.heard
            yield Alternative(heard.text, -round(distance, 2), heard.intent, heard.slots, LEARNT)
