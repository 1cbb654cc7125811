"""How much of a child's own talk is understood, typed, and whether talk to others moves her game.

The utterances are in held-out.tsv. They are model-written and model-labelled, by a writer that had
seen neither the grammar nor the classifier's examples, and nothing was fitted or tuned on them.
The baseline is the same dialogue with its templates alone. docs/free-speech.md has the format.
"""

import statistics
from pathlib import Path

import yaml

from voice_game.app.plugins import load_content
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.free_speech.trials import HELD_OUT, Case, Result, Trial, read_cases
from voice_game.language.words import Words, split_words
from voice_game.settings.loading import default_settings

_QUICK_STRIDE = 5


def run(quick: bool, manifest: Path | None = None) -> list[Figure]:
    content = load_content(default_settings())
    cases = read_cases(manifest or HELD_OUT)[:: _QUICK_STRIDE if quick else 1]
    ours = [(case, Trial(content, case).run()) for case in cases]
    templates = [(case, Trial(content, case, templates_only=True).run()) for case in cases]

    def share(name: str, kind: str, *, checked: bool, at_least: float | None = None) -> Figure:
        value, baseline = (_share(results, kind, checked) for results in (ours, templates))
        return Figure(name, value, "%", at_least=at_least, baseline=baseline)

    known = _examples(content.grammar.weights.with_name("examples"))

    def is_new(case: Case) -> bool:
        return split_words(case.says) not in known

    def share_of_new(name: str, kind: str) -> Figure:
        new = ([pair for pair in results if is_new(pair[0])] for results in (ours, templates))
        value, baseline = (_share(results, kind, checked=kind != "break") for results in new)
        return Figure(name, value, "%", baseline=baseline)

    def count(name: str, field: str, *kinds: str, at_most: float | None = None) -> Figure:
        value, baseline = (
            sum(getattr(result, field) for case, result in results if case.kind in kinds)
            for results in (ours, templates)
        )
        return Figure(name, value, at_most=at_most, baseline=baseline)

    times = [1000 * result.seconds for _, result in ours]
    return [
        share("Plain answers taken at once", "answer", checked=False),
        share("Plain answers taken, counting a check", "answer", checked=True, at_least=90),
        count("Answers taken for another, unchecked", "moved_wrongly", "answer"),
        share("Questions and remarks answered to the point", "question", checked=True, at_least=80),
        share("Breaks honoured at once", "break", checked=False, at_least=80),
        share("Breaks honoured, counting a check", "break", checked=True),
        count(
            "Moves from questions, remarks and breaks",
            "moved_wrongly",
            "question",
            "break",
            at_most=0,
        ),
        count(
            "Moves from words for somebody else, said three times",
            "moved_wrongly",
            "aside",
            at_most=0,
        ),
        share("Words for somebody else that get no reply", "aside", checked=False),
        Figure("Utterances that are in no example", sum(map(is_new, cases))),
        share_of_new("Of those: answers taken, counting a check", "answer"),
        share_of_new("Of those: questions and remarks answered", "question"),
        share_of_new("Of those: breaks honoured at once", "break"),
        Figure("Typed turn in her own words, median", statistics.median(times), "ms", at_most=10),
        Figure("The same, 95th percentile", statistics.quantiles(times, n=20)[-1], "ms"),
    ]


def _examples(folder: Path) -> set[Words]:
    """Two writers often hit on the same short phrase, which then tests no generalising."""
    files = (yaml.load(path.read_bytes(), yaml.BaseLoader) for path in folder.glob("*.yaml"))
    return {split_words(text) for file in files for texts in file.values() for text in texts}


def _share(results: list[tuple[Case, Result]], kind: str, checked: bool) -> float:
    """A question that is put to it asleep is not counted, since silence would score for free."""
    counted = (r for c, r in results if c.kind == kind and c.wants_silence == (kind == "aside"))
    right = [result.right and (checked or not result.checked) for result in counted]
    return 100 * statistics.mean(right) if right else float("nan")
