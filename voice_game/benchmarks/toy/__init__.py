"""The toy: how long turns take, how unlike the sounds are, the ladder, and easy Doggone's fact.

Turns and cards are timed over ten games of simulated children, in the default voice, with sounds
and pauses but no thinking time. The baseline is the same game as it was worded when pieces had no
sounds, which is a recorded figure.

The likeness of two sounds is the correlation of their loudness by third-octave band and 23 ms, at
the offset that makes it greatest: 1 for the same sound. The baseline is that of their spoken names.

A simulated child has a span: the items that she can hold in mind. **This model is an assumption,
and no child was measured.** A step's load is its number of pairs. A whole card adds one for her
place, and one for the colour unless she is reminded of it. She keeps the pair that she needs with
probability span / load, and one time in ten she is not listening. Then she guesses among the
chains. Each starts as a six-year-old against a robot, and plays 200 games, less the first ten.

In easy Doggone one child plays the dog that the other is said to want, and that other picks either
of her two at random, over 2,000 games with seats swapped. All play through the real dialogue.
"""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from voice_game.benchmarks.figure import Figure

_WORKERS = 2  # Nothing here is timed by a clock, so the parts may share the machine.
_SPANS = (2, 3, 4, 6)


def run(quick: bool) -> list[Figure]:
    from voice_game.benchmarks.toy import lengths, likeness, players

    scale = 1 if quick else 10
    parts: list[Callable[[], list[Figure]]] = [
        partial(lengths.figures, scale),
        likeness.figures,
        *(partial(players.on_the_ladder, span, 20 * scale) for span in _SPANS),
        partial(players.listener_and_guesser, 200 * scale),
        partial(players.against_a_robot, 20 * scale),
    ]
    with ProcessPoolExecutor(_WORKERS, get_context("spawn")) as pool:
        running = [pool.submit(part) for part in parts]
        return [figure for part in running for figure in part.result()]
