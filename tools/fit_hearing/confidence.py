"""Fits voice_game/hearing/confidence.py, to what a real listener makes of the scenes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize

from tools.fit_hearing.scenes import Scene, Scenes, content, split_sentences
from tools.fit_hearing.speech import recogniser
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.hearing.confidence import WEIGHTS, Belief, Confidence
from voice_game.hearing.decision import Judge
from voice_game.hearing.evidence import Evidence, Opinion
from voice_game.hearing.features import Circumstances, Features, contenders
from voice_game.hearing.listener import Listener, each_verdict
from voice_game.hearing.opinions import Opinions
from voice_game.testing.pool import spread, usual_workers

_PENALTY = 0.3  # On the square of each weight.
_WORTH = {
    # A home hears more of these than there is time to decode,
    "plain": 2,
    "talk": 2,
    "own words": 1.5,
    "child": 1.3,
    # and fewer of these than it takes to learn from.
    "other word": 0.6,
    "look-alike": 0.45,
    "assistant": 0.3,
    "rare answer": 0.05,
}
# A better score must never count against a command, as it may by chance among so many features.
_NEVER_AGAINST = re.compile(r"(first|phones|denoised|open): .*(fit|lead|ahead|listed|prob)")
_TALK = -1  # In place of a contender's index.


class Example(NamedTuple):
    kind: str
    contenders: list[Features]
    right: int


class _Witness(Confidence):
    """Keeps the evidence. It goes by Vosk's best guess, so that no fit depends on the last."""

    def __init__(self) -> None:
        self.seen: tuple[Evidence, Circumstances, Iterator[Opinion], int] | None = None

    def weigh(self, evidence: Evidence, around: Circumstances, asked: Iterator[Opinion]) -> Belief:
        self.seen = evidence, around, asked, len(evidence.utterance.frames)
        guess = next((each.candidate for each in evidence.transcripts[Opinion.FIRST]), None)
        is_whole = guess is not None and not guess.stray.loud
        right, other, talk = (0.9, 0, 0.1) if is_whole else (0, 0.2, 0.8)
        return Belief(guess, right, other, talk, Opinion.FIRST)


@cache
def _listener() -> tuple[Listener, _Witness]:
    grammar, witness = content().grammar, _Witness()
    opinions = Opinions(grammar, recogniser(), split_sentences()[0])
    return Listener(grammar, recogniser(), Judge(opinions, witness, glances=False)), witness


def examples_in(scene: Scene) -> list[dict[Opinion, Example]]:
    """For each utterance, one for each number of opinions asked."""
    (listener, witness), found = _listener(), []
    heard_out = replace(scene.intent_filter, barge_in=False)
    for now, _, why in each_verdict(listener, heard_out, [scene.samples]):
        seen, witness.seen = witness.seen, None
        if seen is None or seen[0].earlier:
            continue
        evidence, around, asked, frames = seen
        del evidence.utterance.frames[frames:]  # As it was when it was weighed.
        start, end = scene.said or (0, 0)
        share = (min(now - why.end, end) - max(now - why.start, start)) / (end - start or 1)
        if share > 0.3 or share <= 0:
            found.append({o: _example(scene, evidence, around, share > 0) for o in asked})
    return found


def _example(scene: Scene, evidence: Evidence, around: Circumstances, is_said: bool) -> Example:
    rivals = contenders(evidence, replace(around, awaited=around.awaited and scene.awaited))
    meanings = [each.candidate and each.candidate.meaning for each in rivals]
    right = meanings.index(scene.meaning if scene.meaning in meanings else None)
    kind = scene.kind if is_said or not scene.said else "background"
    match = content().grammar.parse(scene.text, scene.intent_filter)
    if is_said and match and match.rare:
        kind = "rare answer"
    return Example(kind, [each.features for each in rivals], right if is_said else _TALK)


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    rows = [features for example in examples for features in example.contenders]
    names = sorted({name for features in rows for name in features})
    matrix = np.array([[features.get(name, 0) for name in names] for features in rows])
    sizes = np.array([len(example.contenders) for example in examples])
    starts, owners = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    truth = np.zeros(len(rows))
    truth[
        [start + e.right for start, e in zip(starts, examples, strict=True) if e.right != _TALK]
    ] = 1

    worth = np.array([_WORTH.get(example.kind, 1) for example in examples])
    shared = {name for example in examples for name in example.contenders[0]}
    own = {name for name in names if name.removesuffix(", in her own words") not in shared}
    bounds = [(0 if name in own and _NEVER_AGAINST.match(name) else None, None) for name in names]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = matrix @ weights
        totals = np.logaddexp(np.logaddexp.reduceat(logits, starts), 0)
        value = worth @ totals - (truth * worth[owners]) @ logits + _PENALTY * weights @ weights / 2
        errors = (np.exp(logits - totals[owners]) - truth) * worth[owners]
        return value, errors @ matrix + _PENALTY * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds)
    return dict(zip(names, best.x.tolist(), strict=True))


def write(utterances: Sequence[dict[Opinion, Example]]) -> None:
    columns = {o: fitted([each[o] for each in utterances if o in each]) for o in Opinion}
    kinds = Counter(each[Opinion.FIRST].kind for each in utterances)
    lines = [
        "# Written by `python -m tools.fit_hearing confidence`. docs/hearing.md credits the data.",
        f"# Utterances: {', '.join(f'{kind} {count}' for kind, count in kinds.most_common())}.",
        "\t".join(("feature", *Opinion)),
        *(
            "\t".join((name, *(f"{c[name]:.2f}" if name in c else "" for c in columns.values())))
            for name in columns[Opinion.OPEN]
        ),
    ]
    Path(str(WEIGHTS)).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def fit(recordings: Sequence[Recording]) -> None:
    scenes = sorted(Scenes(recordings), key=_moment_of)  # Each needs decoders of its own.
    with spread(examples_in, scenes, usual_workers()) as results:
        write([each for found in results for each in found])


def _moment_of(scene: Scene) -> tuple[str, str, list[str]]:
    listened_for = scene.intent_filter
    return repr(listened_for.lists), str(listened_for.game), sorted(listened_for.intents)
