"""How likely each meaning is: a multinomial logistic regression over the features.

There is a set of weights for each number of opinions asked, and one for what was learnt of her
voice, which is weighed against all the rest. tools/fit_hearing fits them.
"""

import csv
import difflib
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from voice_game.hearing.evidence import Candidate, Evidence, Meaning, Opinion
from voice_game.hearing.features import Circumstances, Features, contenders, of_the_utterance
from voice_game.hearing.learnt import opinion as learnt

WEIGHTS = files("voice_game.hearing") / "fitted" / "confidence.tsv"
LEARNT_WEIGHTS = files("voice_game.hearing") / "fitted" / "learnt.tsv"
LEARNT = "learnt"

# Another opinion would seldom change the outcome of so high a probability.
_SURELY_RIGHT, _SURELY_TALK = 0.99, 0.93
# A command as likely as this stands against a learnt word, unless that overrules it.
_STANDS = 0.5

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
    opinion: str  # The last that was asked.


Shares = list[tuple[Candidate | None, float]]
"""How likely each command is, and words that were not understood. What is left over is talk."""


class Confidence:
    """It stops asking once it is settled, and never asks beyond `last`."""

    def __init__(self, last: Opinion = Opinion.OPEN) -> None:
        self._last = last

    def weigh(self, evidence: Evidence, around: Circumstances, asked: Iterator[Opinion]) -> Belief:
        for opinion in asked:
            shares = _shares(evidence, around, opinion)
            belief = _belief(shares, opinion)
            if self.is_settled(belief, evidence):
                break
        return self.with_learnt(belief, shares, evidence, around)

    def is_settled(self, belief: Belief, evidence: Evidence) -> bool:
        is_sure = is_surely_right(belief, evidence) or belief.talk >= _SURELY_TALK
        return is_sure or belief.opinion == self._last

    def with_learnt(
        self, belief: Belief, shares: Shares, evidence: Evidence, around: Circumstances
    ) -> Belief:
        if not (evidence.likenesses and evidence.example):
            return belief
        others, sound = by_meaning(shares), of_the_utterance(evidence, around)
        prior = _IN_THE_BACKGROUND if around.is_background else 1
        odds = [
            (each, prior * math.exp(_logit(LEARNT, learnt.features(each, others, sound))))
            for each in evidence.likenesses
        ]
        if (sure := belief.candidate) and belief.right >= _STANDS:
            odds = [pair for pair in odds if learnt.counts_beside(sure, evidence.example, *pair)]
        total = 1 + sum(odd for _, odd in odds)
        added = ((each.candidate, odd) for each, odd in odds)
        return _belief([(each, odd / total) for each, odd in (*shares, *added)], LEARNT)


def is_surely_right(belief: Belief, evidence: Evidence) -> bool:
    """Waking is rare, and only the last opinion can tell "Alexa, play" from "let's play"."""
    return belief.right >= _SURELY_RIGHT and evidence.phrases.is_awake


def by_meaning(shares: Shares) -> dict[Meaning | None, float]:
    totals: dict[Meaning | None, float] = defaultdict(float)
    for candidate, share in shares:
        totals[candidate.meaning if candidate else None] += share
    return dict(totals)


def _shares(evidence: Evidence, around: Circumstances, opinion: Opinion) -> Shares:
    found = contenders(evidence, around)
    logits = [
        math.log(_prior(each.candidate, evidence, around)) + _logit(opinion, each.features)
        for each in found
    ]
    shares = np.exp(np.array(logits) - np.logaddexp.reduce([*logits, 0])).tolist()
    return [(each.candidate, share) for each, share in zip(found, shares, strict=True)]


def _belief(shares: Shares, opinion: str) -> Belief:
    totals = by_meaning(shares)
    commands = [(totals[each.meaning], share, each) for each, share in shares if each]
    *_, candidate = max(commands, key=lambda command: command[:2], default=(None,))
    right = sum(share for _, share, each in commands if candidate and candidate.includes(each))
    talk = max(1 - sum(totals.values()), 0)
    return Belief(candidate, right, max(1 - right - talk, 0), talk, opinion)


def _logit(opinion: str, features: Features) -> float:
    weights = _weights(opinion)
    return sum(weights[name] * value for name, value in features.items())


def _prior(candidate: Candidate | None, evidence: Evidence, around: Circumstances) -> float:
    if around.is_background:
        return _IN_THE_BACKGROUND
    if candidate and candidate.heard.intent in evidence.phrases.intent_filter.expected:
        return 1  # "Play football" is no more a move for being said twice.
    likeness = difflib.SequenceMatcher(None, around.last_words, evidence.words).ratio()
    return _SAID_AGAIN if len(set(evidence.words)) > 2 and likeness >= _SAME_WORDS else 1


@cache
def _weights(opinion: str) -> Mapping[str, float]:
    text = (LEARNT_WEIGHTS if opinion == LEARNT else WEIGHTS).read_text("utf-8")
    rows = csv.DictReader((x for x in text.splitlines() if not x.startswith("#")), delimiter="\t")
    return {row["feature"]: float(row[opinion]) for row in rows if row[opinion]}
