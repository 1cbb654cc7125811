"""Figures from synthetic voices in simulated rooms."""

from collections.abc import Iterator, Sequence

from voice_game.testing.bench.figure import Figure
from voice_game.testing.bench.hearing.ears import Ears
from voice_game.testing.bench.hearing.tally import Tally
from voice_game.testing.bench.hearing.trials import bones, calls, in_room, paused, plays
from voice_game.testing.room import Room

# No tuning was done with these seeds.
_FAR = Room(distance=3, rt60=0.4, snr_db=10, seed=13)
_NEAR = Room(distance=1, rt60=0.3, snr_db=30, seed=12)


def far_figures(ears: Ears, voices: Sequence[str]) -> Iterator[Figure]:
    pieces = ears.content.pieces
    trials = list(in_room([*calls(pieces), *plays(pieces), *bones(pieces)], voices, _FAR))
    ours, stock = Tally(ears.ours(), trials), Tally(ears.stock, trials)
    name = "Far, noisy commands"
    yield Figure(name, len(trials))
    yield Figure(f"{name} right, counting a check", ours.right, "%", None, 95, stock.right)
    yield Figure(f"{name} wrong, with no check", ours.wrong, "%", 1, None, stock.wrong)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)
    for (said, heard), count in ours.confusions().most_common():
        yield Figure(f"Far and noisy, {said} taken for {heard}", count)


def pause_figures(ears: Ears, voices: Sequence[str]) -> Iterator[Figure]:
    trials = list(in_room(paused(ears.content.pieces), voices, _NEAR))
    ours, stock = Tally(ears.ours(), trials), Tally(ears.stock, trials)
    name = "Commands with a pause inside"
    yield Figure(name, len(trials))
    yield Figure(f"{name} right, counting a check", ours.right, "%", None, 95, stock.right)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)
