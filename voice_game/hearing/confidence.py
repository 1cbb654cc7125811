"""How likely each meaning is: a multinomial logistic regression over the features.

There is a set of weights for each number of opinions asked. tools/fit_hearing fits them.
"""

import csv
import difflib
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from voice_game.hearing.evidence import Candidate, Evidence, Opinion
from voice_game.hearing.features import Circumstances, contenders

WEIGHTS = files("voice_game.hearing") / "fitted" / "confidence.tsv"

# Another opinion would seldom change the outcome of so high a probability.
_SURELY_RIGHT, _SURELY_TALK = 0.99, 0.93

# No scene of the fit is long enough to show these, so they are judgements. Each multiplies odds.
_IN_THE_BACKGROUND = 0.1
_SAID_AGAIN = 20  # A child who gets no answer repeats herself, and talk seldom does.
_SAME_WORDS = 0.7  # By difflib's ratio.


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
            belief = _believe(evidence, around, opinion)
            # Waking is rare, and only the last opinion can tell "Alexa, play" from "let's play".
            is_right = belief.right >= _SURELY_RIGHT and evidence.phrases.is_awake
            if opinion is self._last or is_right or belief.talk >= _SURELY_TALK:
                break
        return belief


def _believe(evidence: Evidence, around: Circumstances, opinion: Opinion) -> Belief:
    weights, found = _weights()[opinion], contenders(evidence, around)
    logits = [
        math.log(_prior(each.candidate, evidence, around))
        + sum(weights[name] * value for name, value in each.features.items())
        for each in found
    ]
    *odds, talk = np.exp(np.array([*logits, 0]) - np.logaddexp.reduce([*logits, 0])).tolist()
    commands = [(p, each.candidate) for p, each in zip(odds, found, strict=True) if each.candidate]
    _, candidate = max(commands, key=lambda pair: pair[0], default=(0.0, None))
    right = sum(p for p, each in commands if candidate and candidate.includes(each))
    return Belief(candidate, right, max(1 - right - talk, 0), talk, opinion)


def _prior(candidate: Candidate | None, evidence: Evidence, around: Circumstances) -> float:
    if around.is_background:
        return _IN_THE_BACKGROUND
    if candidate and candidate.heard.intent in evidence.phrases.intent_filter.expected:
        return 1  # "Play football" is no more a move for being said twice.
    likeness = difflib.SequenceMatcher(None, around.last_words, evidence.words).ratio()
    return _SAID_AGAIN if len(set(evidence.words)) > 2 and likeness >= _SAME_WORDS else 1


@cache
def _weights() -> Mapping[Opinion, Mapping[str, float]]:
    lines = (line for line in WEIGHTS.read_text("utf-8").splitlines() if not line.startswith("#"))
    rows = list(csv.DictReader(lines, delimiter="\t"))
    return {
        opinion: {row["feature"]: float(row[opinion]) for row in rows if row[opinion]}
        for opinion in Opinion
    }
