"""Fits the free-speech classifier to its examples. Needs the `fit` extra.

python tools/fit_free_speech.py            writes grammars/free-speech/weights.tsv
python tools/fit_free_speech.py --errors   cross-validates, and lists what it gets wrong
"""

import hashlib
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from voice_game.app.plugins import WEIGHTS, load_content
from voice_game.core.game import slot_list
from voice_game.core.turn import Entry, IntentFilter, SlotList
from voice_game.dialogue import seating
from voice_game.language.free_speech.analysis import gazetteer_for
from voice_game.language.free_speech.classifier import STEP, features_of, number_pairs_of, pairs_of
from voice_game.language.free_speech.disfluency import fluent
from voice_game.language.free_speech.mentions import Gazetteer, Utterance
from voice_game.language.words import split_words
from voice_game.settings.loading import default_settings
from voice_game.storage.paths import shipped

FILE = shipped("grammars") / WEIGHTS

_C = 16  # The inverse of the penalty on large weights, chosen by cross-validation.
_LEAST_WEIGHT = 5  # Steps. Smaller ones make up most of the file, and hardly change a result.
_LEAST_USES = 4  # Of a pair of words. A word itself is kept, so that it is known.
_SCALES = (1.0, 0.7, 0.4)  # Of a word, two neighbours, and two with a word between.
_FOLDS = 5
_ANSWERS = (
    "answer",
    "found",
    "exclude",
    "game",
    "yes",
    "no",
    "you_choose",
    "me",
    "play_again",
    "others",
)
_NUMBERS = ("number", "age")
_IN_PLAY = "in play"


class Example(NamedTuple):
    label: str
    text: str
    features: dict[str, float]
    pairs: set[str]


def _gazetteer() -> Gazetteer:
    """As in a game in which every animal, dog and bone is in play at once."""
    content = load_content(default_settings())
    names = [piece.name for kind in ("animals", "dogs", "bones") for piece in content.pieces[kind]]
    children = ["Mia", "Leo", *(player.name for player in seating.NICKNAMES)]
    lists = (
        slot_list(_IN_PLAY, [*names, "doghouse"], content.pieces),
        SlotList("player", tuple(Entry(name, (name,)) for name in children)),
    )
    return gazetteer_for(
        content.grammar.parser(IntentFilter(frozenset(), lists=lists)), content.known
    )


def examples() -> list[Example]:
    gazetteer = _gazetteer()
    texts = [
        (label, text, split_words(text))
        for path in sorted((FILE.parent / "examples").glob("*.yaml"))
        for label, listed in yaml.load(path.read_bytes(), yaml.CBaseLoader).items()
        for text in listed
    ]
    whole = {word for _, _, words in texts for word in words}
    said = (gazetteer.tag(fluent(words, whole, gazetteer.name_words)) for _, _, words in texts)
    return [
        Example(label, text, features_of(utterance, [_IN_PLAY]), _pairs(label, utterance.head()))
        for (label, text, _), utterance in zip(texts, said, strict=True)
    ]


def _pairs(label: str, head: Utterance) -> set[str]:
    """Only an answer's are kept."""
    if label in _NUMBERS:
        return number_pairs_of(head, [_IN_PLAY])
    return pairs_of(head, [_IN_PLAY]) if label in _ANSWERS else set()


def header(given: list[Example]) -> str:
    """It changes with the examples and with the features, so a test can tell stale weights."""
    digest = hashlib.sha256(
        repr([(e.label, sorted({*e.features, *e.pairs})) for e in given]).encode()
    )
    return (
        f"# Fitted by tools/fit_free_speech.py to {len(given)} model-written examples: "
        f"{digest.hexdigest()[:16]}"
    )


def _scales(given: list[Example]) -> dict[str, float]:
    """A feature with a larger scale is penalised less: a rare one, and a word more than a pair."""
    uses = Counter(feature for example in given for feature in example.features)
    return {
        feature: _SCALES[min(feature.count(" "), 2)] * math.sqrt(1 + math.log(len(given) / count))
        for feature, count in uses.items()
        if count >= _LEAST_USES or " " not in feature
    }


def _matrix(given: list[Example], scales: dict[str, float]) -> tuple[Any, list[str]]:
    from sklearn.feature_extraction import DictVectorizer

    vectorizer = DictVectorizer()
    rows = [{f: v * scales[f] for f, v in e.features.items() if f in scales} for e in given]
    return vectorizer.fit_transform(rows), vectorizer.feature_names_


def _model() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=_C, fit_intercept=False, max_iter=500)


def _lines(given: list[Example]) -> Iterator[str]:
    matrix, features = _matrix(given, scales := _scales(given))
    model = _model().fit(matrix, [example.label for example in given])
    yield header(given)
    yield " ".join(model.classes_)
    yield " ".join(sorted({pair for e in given for pair in e.pairs}))
    for feature, weights in zip(features, model.coef_.T, strict=True):
        steps = enumerate(round(weight * scales[feature] / STEP) for weight in weights)
        row = " ".join(f"{label}:{step}" for label, step in steps if abs(step) >= _LEAST_WEIGHT)
        yield f"{feature}\t{row}"


def _errors(given: list[Example]) -> Iterator[str]:
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    guesses = cross_val_predict(
        _model(), _matrix(given, _scales(given))[0], [e.label for e in given], cv=folds
    )
    wrong = [(e, guess) for e, guess in zip(given, guesses, strict=True) if guess != e.label]
    yield from (f"{e.label} taken for {guess}: {e.text}" for e, guess in wrong)
    yield f"{1 - len(wrong) / len(given):.1%} of {len(given)} are right"


if __name__ == "__main__":
    os.environ["VOICE_GAME_PLUGINS"] = ""
    if "--errors" in sys.argv[1:]:
        print(*_errors(examples()), sep="\n")
    else:
        FILE.write_text("".join(f"{line}\n" for line in _lines(examples())), "utf-8")
