"""The hearing figures, from listeners whose answers are known."""

from types import SimpleNamespace

import pytest

from voice_game.audio.samples import silence
from voice_game.benchmarks.hearing import figures
from voice_game.benchmarks.hearing.trials import Phrase, Trial
from voice_game.core.reports import Heard

YES, NO = Heard("yes", "yes"), Heard("no", "no")
CHECKED_YES = Heard("yes", "yes", sure=False)


def hearing(*answers):
    remaining = iter(answers)
    return lambda moment, samples: [next(remaining)]


@pytest.mark.parametrize(
    ("measure", "name", "target"),
    [
        (figures.word_figures, "Children's words", 94),
        (figures.far_figures, "Far, noisy commands", 95),
        (figures.pause_figures, "Commands with a pause inside", 95),
    ],
)
def test_right_at_once_comes_first_and_leaves_out_checks(measure, name, target, monkeypatch):
    trials = 4 * [Trial(Phrase("yes-no", "yes", "yes"), silence(0.1))]
    monkeypatch.setattr(figures, "answers", lambda *_, by_child: trials if by_child else [])
    monkeypatch.setattr(figures, "in_room", lambda *_: trials)
    contenders = SimpleNamespace(
        ours=lambda: hearing(YES, CHECKED_YES, CHECKED_YES, NO),
        stock=hearing(YES, YES, NO, NO),
        content=SimpleNamespace(
            pieces={"animals": [], "dogs": [], "bones": [SimpleNamespace(name="giant")]}
        ),
    )
    _, first, second, *_ = measure(contenders, [])
    assert [(each.name, each.value, each.baseline, each.at_least) for each in (first, second)] == [
        (f"{name} right at once", 25, 50, None),
        (f"{name} right, counting a check", 75, 50, target),
    ]
