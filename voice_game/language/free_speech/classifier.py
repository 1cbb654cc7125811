"""Says what kind of thing an utterance is: multinomial logistic regression on its words.

tools/fit_free_speech.py fits the weights, with these same features.
"""

import math
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from voice_game.core.errors import Location
from voice_game.language.free_speech.mentions import Utterance
from voice_game.language.words import key_of

BIAS = "<bias>"
STEP = 0.1  # A weight is stored as a whole number of these.

_STEM = 4  # Letters.
_LENGTHS = (1, 2, 4, 7)
# Which one is named says nothing of what is wanted, so these stand in for it. A later one wins.
_STAND_INS = {
    "<numeral>": ("numeral",),
    "<family>": ("family",),
    "<piece>": (),
    "<player>": ("player", "first_name"),
    "<robot>": ("robot",),
}


def tokens_of(utterance: Utterance, pieces: Collection[str]) -> list[str]:
    """`pieces` are the kinds of mention that are pieces in play."""
    tokens: list[str | None] = list(map(key_of, utterance.words))
    for stand_in, kinds in _STAND_INS.items():
        for each in utterance.of(*kinds or pieces):
            if each.value != 1:  # "One" is more often a pronoun.
                tokens[each.start : each.end] = [stand_in, *[None] * (each.end - each.start - 1)]
    return [token for token in tokens if token]


def pairs_of(utterance: Utterance, pieces: Collection[str]) -> set[str]:
    """Each word with the next, whatever option it points to and however she hesitates."""
    tokens: list[str | None] = list(map(key_of, utterance.words))
    for kind in ("filler", "trait", "position", "game", "player", *pieces):
        stand_in = (
            None if kind == "filler" else "<name>" if kind in ("game", *pieces) else f"<{kind}>"
        )
        for each in utterance.of(kind):
            tokens[each.start : each.end] = [stand_in, *[None] * (each.end - each.start - 1)]
    return set(map("+".join, pairwise(["^", *filter(None, tokens), "$"])))


def number_pairs_of(utterance: Utterance, pieces: Collection[str]) -> set[str]:
    """The same for a count or an age, whatever the number and whoever is listed."""
    tokens = tokens_of(utterance, pieces)
    people = ("<person>" if each in ("<family>", "<player>") else each for each in tokens)
    return set(map("#".join, pairwise(["^", *people, "$"])))


def features_of(utterance: Utterance, pieces: Collection[str]) -> dict[str, float]:
    """Scaled to a length of one, so that a long utterance is no surer than a short one."""
    features = dict.fromkeys(_features(utterance, pieces))
    return {BIAS: 1.0} | dict.fromkeys(features, 1 / math.sqrt(len(features)))


def _features(utterance: Utterance, pieces: Collection[str]) -> Iterator[str]:
    tokens = tokens_of(utterance, pieces)
    yield from tokens
    yield from (f"{token[:_STEM]}-" for token in tokens)
    yield from map(" ".join, pairwise(["^", *tokens, "$"]))
    yield from (f"{a} _ {b}" for a, b in zip(tokens, tokens[2:], strict=False))
    yield from (f"<not>{key_of(word)}" for word in utterance.negated())
    yield f"<over {sum(len(tokens) > length for length in _LENGTHS)}>"
    in_play = {mention.start for mention in utterance.of(*pieces, "player", "robot")}
    for mention in utterance.mentions:
        if mention.start not in in_play:
            yield f"<has {mention.kind}>"
    padded = ("^", *map(key_of, utterance.words), "$")
    for mention in utterance.of("trait", "position"):
        yield f"{padded[mention.start]} <{mention.kind}>"
        yield f"<{mention.kind}> {padded[mention.end + 1]}"


class Classifier:
    """The file has a line of labels, one of the word pairs in answers, and one for each feature."""

    def __init__(self, path: Path) -> None:
        try:
            lines = path.read_text("utf-8").splitlines()
        except OSError as error:
            cause = f"cannot be read ({error.strerror})."
            raise Location(path).error(cause, "Install voice-game again.") from None
        labels, answer_pairs, *rows = (line for line in lines if not line.startswith("#"))
        self.labels, self.answer_pairs = labels.split(), frozenset(answer_pairs.split())
        # Kept as text, which loads far sooner and takes a tenth of the memory.
        self._rows = {feature: row for feature, _, row in (row.partition("\t") for row in rows)}

    def __contains__(self, word: object) -> bool:
        """Whether any example has it."""
        return key_of(str(word)) in self._rows

    def probabilities(self, features: dict[str, float]) -> dict[str, float]:
        scores = [0.0] * len(self.labels)
        for feature, value in features.items():
            for label, weight in _parsed(self._rows.get(feature, "")):
                scores[label] += value * weight
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        total = sum(odds)
        return {label: each / total for label, each in zip(self.labels, odds, strict=True)}


@lru_cache(256)
def _parsed(row: str) -> list[tuple[int, float]]:
    pairs = (pair.split(":") for pair in row.split())
    return [(int(label), STEP * int(steps)) for label, steps in pairs]


load_classifier = cache(Classifier)
