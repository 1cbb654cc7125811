"""How many of some trials came right, beside the stock loop."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.trials import Tally, Trial


class Targets(NamedTuple):
    right_at_once: float | None = None
    right: float | None = None
    wrong: float | None = None


def accuracy(
    name: str, contenders: Contenders, trials: Sequence[Trial], targets: Targets | None = None
) -> Generator[Figure, None, Tally]:
    """What a player feels comes first."""
    ours, stock = Tally(contenders.ours(), trials), Tally(contenders.stock, trials)
    at_once, right, wrong = targets or Targets()
    yield Figure(name, len(trials))
    yield Figure(
        f"{name}: right at once", ours.right_at_once, "%", None, at_once, stock.right_at_once
    )
    yield Figure(f"{name}: right, counting a check", ours.right, "%", None, right, stock.right)
    yield Figure(f"{name}: wrong, with no check", ours.wrong, "%", wrong, None, stock.wrong)
    return ours
