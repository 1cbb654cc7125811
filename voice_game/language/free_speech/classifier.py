"""Says what kind of thing an utterance is: multinomial logistic regression on its words.

tools/fit_free_speech.py fits the weights, with these same features.
"""

import math
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from voice_game.core.errors import Location
from voice_game.language.free_speech.mentions import Utterance
from voice_game.language.words import key_of

BIAS = "<bias>"
STEP = 0.1  # A weight is stored as a whole number of these.

_STEM = 4  # Letters.
_LENGTHS = (1, 2, 4, 7)
# Which one is named says nothing of what is wanted, so the first of these kinds stands in for it.
_STAND_INS = ("robot", "player", "<piece>", "family", "numeral")


def tokens_of(utterance: Utterance, pieces: Collection[str]) -> list[str]:
    """`pieces` are the kinds of mention that are pieces in play."""
    tokens: list[str | None] = list(map(key_of, utterance.words))
    for kind in reversed(_STAND_INS):
        for each in utterance.of(*pieces) if kind == "<piece>" else utterance.of(kind):
            if each.value != 1:  # "One" is more often a pronoun.
                tokens[each.start : each.end] = [None] * (each.end - each.start)
                tokens[each.start] = f"<{kind.strip('<>')}>"
    return [token for token in tokens if token]


def features_of(utterance: Utterance, pieces: Collection[str]) -> dict[str, float]:
    tokens = tokens_of(utterance, pieces)
    features = dict.fromkeys(_features(utterance, tokens, pieces), 1.0)
    scale = 1 / math.sqrt(len(features))
    return {BIAS: 1.0} | dict.fromkeys(features, scale)


def _features(utterance: Utterance, tokens: list[str], pieces: Collection[str]) -> Iterator[str]:
    yield from tokens
    yield from (f"{token[:_STEM]}-" for token in tokens)
    yield from map(" ".join, pairwise(["^", *tokens, "$"]))
    yield from (f"{a} _ {b}" for a, b in zip(tokens, tokens[2:], strict=False))
    yield f"<over {sum(len(tokens) > length for length in _LENGTHS)}>"
    in_play = {mention.start for mention in utterance.of(*pieces)}
    for mention in utterance.mentions:
        if mention.start not in in_play:
            yield f"<has {mention.kind}>"


class Classifier:
    """The file has a line of labels, one of the words in answers, and one for each feature."""

    def __init__(self, path: Path) -> None:
        try:
            lines = path.read_text("utf-8").splitlines()
        except OSError as error:
            cause = f"cannot be read ({error.strerror})."
            raise Location(path).error(cause, "Install voice-game again.") from None
        labels, answer_words, *rows = (line for line in lines if not line.startswith("#"))
        self.labels, self.answer_words = labels.split(), frozenset(answer_words.split())
        # Kept as text, which loads far sooner and takes a tenth of the memory.
        self._rows = {feature: row for feature, _, row in (row.partition("\t") for row in rows)}

    def __contains__(self, word: object) -> bool:
        """Whether any example has it."""
        return key_of(str(word)) in self._rows

    def probabilities(self, features: dict[str, float]) -> dict[str, float]:
        scores = [0.0] * len(self.labels)
        for feature, value in features.items():
            for pair in self._rows.get(feature, "").split():
                label, _, weight = pair.partition(":")
                scores[int(label)] += value * STEP * int(weight)
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        total = sum(odds)
        return {label: each / total for label, each in zip(self.labels, odds, strict=True)}


load_classifier = cache(Classifier)
