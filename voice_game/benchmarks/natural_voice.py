"""How much later the first word of a reply comes with Piper than with the default voice.

A game of Doggone is played from a first start in each voice, with nothing cached, and timed as in
`bench latency`. The answers are the same, so each is compared with its own twin.
"""

import itertools

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.latency.games import first_start, timed_answers
from voice_game.benchmarks.latency.players import sittings
from voice_game.benchmarks.latency.stopwatch import open_stopwatch, percentile
from voice_game.models.choice import find_piper_voice
from voice_game.speaking.piper import PiperVoice

_FEW_ANSWERS = 6


def run(quick: bool) -> list[Figure]:
    PiperVoice(find_piper_voice(None))  # Play would fall back on the default voice, and go on.
    natural, default = (_replies(engine, quick) for engine in ("piper", "espeak"))
    later = [mine - other for mine, other in zip(natural, default, strict=False)]
    return [
        Figure(f"Later by, median of {len(later)}", percentile(later, 50), "s", at_most=0.05),
        Figure("Later by, 90th percentile", percentile(later, 90), "s"),
        Figure("Reply, median", percentile(natural, 50), "s", baseline=percentile(default, 50)),
    ]


def _replies(engine: str, quick: bool) -> list[float]:
    sitting = next(sittings())
    with open_stopwatch() as stopwatch, first_start(stopwatch, sitting, engine=engine) as game:
        answers = timed_answers(stopwatch, game, sitting, lambda *_: 0)
        return [each.ours for each in itertools.islice(answers, _FEW_ANSWERS if quick else None)]
