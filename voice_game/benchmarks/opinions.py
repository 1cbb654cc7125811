"""What each further opinion adds to the hearing, and what it costs.

The `hearing` benchmark's trials are heard again by listeners that stop after the first opinion,
the second, and so on. Each has weights fitted for those opinions alone, and is the baseline of the
next. With no manifest, three of the voices say the far commands, and the nine say every other
look-alike and a quarter of the free words. With one, it is the held-out children's words, in noise
across the last of the rooms. CPU time is the listener's own, for a trial of the first kind.
"""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing import recorded, simulated
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.benchmarks.hearing.trials import Tally, Trial, across
from voice_game.core.errors import Location
from voice_game.hearing.evidence import Opinion
from voice_game.simulation.voices import VOICES

_QUICK_STRIDE = 20


def run(quick: bool, manifest: Path | None = None) -> list[Figure]:
    contenders, stride = Contenders(), _QUICK_STRIDE if quick else 1
    if manifest:
        words = _children_in_noise(contenders, manifest)[::stride]
        return _in_steps(lambda last: _accuracy(contenders, last, words))
    commands = simulated.far_commands(contenders, VOICES[:1] if quick else VOICES[::3])[::stride]
    look_alikes = simulated.spoken_look_alikes(VOICES, 2 * stride)

    def measure(last: Opinion) -> Iterator[Figure]:
        yield from _accuracy(contenders, last, commands)
        acted = simulated.acted_on(contenders, contenders.ours(last=last), look_alikes)
        yield Figure("look-alikes acted on", acted, "%")
        own = simulated.own_words(contenders, contenders.listener(last=last), VOICES, 4 * stride)
        yield Figure("her own words understood", 100 * statistics.mean(r.right for r in own), "%")

    return _in_steps(measure)


def _children_in_noise(contenders: Contenders, manifest: Path) -> list[Trial]:
    words = recorded.answers(contenders, held_out(read_manifest(manifest)), by_child=True)
    if not words:
        raise Location(manifest).error("no child says a number, yes or no here.", "Add some.")
    *_, room = recorded.rooms_beside(manifest).values()
    return across(replace(room, snr_db=recorded.NOISE_DB), words, recorded.NOISE_TAKES)


def _accuracy(contenders: Contenders, last: Opinion, trials: Sequence[Trial]) -> Iterator[Figure]:
    started = time.process_time()
    tally = Tally(contenders.ours(last=last), trials)
    seconds = time.process_time() - started
    yield Figure("right at once", tally.right_at_once, "%")
    yield Figure("right, counting a check", tally.right, "%")
    yield Figure("wrong, with no check", tally.wrong, "%")
    yield Figure("CPU time", 1000 * seconds / len(trials), "ms")


def _in_steps(measure: Callable[[Opinion], Iterator[Figure]]) -> list[Figure]:
    figures: list[Figure] = []
    before: dict[str, float] = {}
    for last in Opinion:
        for each in measure(last):
            name = f"Up to {last}: {each.name}"
            figures.append(replace(each, name=name, baseline=before.get(each.name)))
            before[each.name] = each.value
    return figures
