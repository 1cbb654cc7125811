"""How likely each meaning is: a multinomial logistic regression over the features.

There is a set of weights for each number of opinions asked. tools/fit_hearing fits them.
"""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from voice_game.hearing.evidence import Candidate, Evidence, Opinion
from voice_game.hearing.features import Circumstances, Contender, contenders

WEIGHTS = files("voice_game.hearing") / "fitted" / "confidence.tsv"

# Another opinion would seldom change the outcome of so high a probability.
_SURELY_RIGHT, _SURELY_TALK = 0.99, 0.93


@dataclass(frozen=True)
class Belief:
    """The three probabilities sum to one."""

    candidate: Candidate | None  # The likeliest.
    right: float
    other: float  # Something else was said to the speaker.
    talk: float  # It was for somebody else, or no words at all.
    opinion: Opinion  # The last that was asked.


class Confidence:
    """It stops asking once it is settled, and never asks beyond `last`."""

    def __init__(self, last: Opinion = Opinion.OPEN) -> None:
        self._last = last

    def weigh(self, evidence: Evidence, around: Circumstances, asked: Iterator[Opinion]) -> Belief:
        for opinion in asked:
            belief = believe(contenders(evidence, around), opinion)
            # Waking is rare, and only the last opinion can tell "Alexa, play" from "let's play".
            is_right = belief.right >= _SURELY_RIGHT and evidence.phrases.is_awake
            if opinion is self._last or is_right or belief.talk >= _SURELY_TALK:
                break
        return belief


def believe(found: list[Contender], opinion: Opinion) -> Belief:
    weights = _weights()[opinion]
    logits = [sum(weights[name] * value for name, value in each.features.items()) for each in found]
    *odds, talk = np.exp(np.array([*logits, 0]) - np.logaddexp.reduce([*logits, 0])).tolist()
    commands = [(p, each.candidate) for p, each in zip(odds, found, strict=True) if each.candidate]
    _, candidate = max(commands, key=lambda pair: pair[0], default=(0.0, None))
    right = sum(p for p, each in commands if candidate and candidate.includes(each))
    return Belief(candidate, right, max(1 - right - talk, 0), talk, opinion)


@cache
def _weights() -> Mapping[Opinion, Mapping[str, float]]:
    lines = (line for line in WEIGHTS.read_text("utf-8").splitlines() if not line.startswith("#"))
    rows = list(csv.DictReader(lines, delimiter="\t"))
    return {
        opinion: {row["feature"]: float(row[opinion]) for row in rows if row[opinion]}
        for opinion in Opinion
    }
