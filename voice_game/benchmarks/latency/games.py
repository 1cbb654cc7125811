"""Whole games against the stopwatch, with each call made to the baseline too."""

import contextlib
import functools
import itertools
import json
import math
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from voice_game.benchmarks.latency.players import Call, Sitting, sittings
from voice_game.benchmarks.latency.programs import model, stock_loop
from voice_game.benchmarks.latency.stopwatch import Stopwatch, open_stopwatch, replied_in_words
from voice_game.benchmarks.rigs.live_play import LivePlay, Report, private_environment

SPEED = 1.5
_BREATH = 0.4  # Seconds between a question and its answer.
_MOST_ANSWERS = 150  # In one game.

Baseline = Callable[[Call, str], float]
"""The seconds that it takes over this call, in this voice."""


class Answer(NamedTuple):
    call: Call
    ours: float  # Seconds, which are infinite if it got no reply.
    stock: float


def time_whole_games(least: int, *, whole: bool = True, under: Sequence[str] = ()) -> list[Answer]:
    """Unless `whole`, it stops in mid-game once it has enough."""
    answers: list[Answer] = []
    with open_stopwatch() as stopwatch, open_baseline(under) as baseline:
        plans = sittings()
        while len(answers) < least:
            with first_start(stopwatch, sitting := next(plans), under) as game:
                timed = timed_answers(stopwatch, game, sitting, baseline)
                answers += itertools.islice(timed, None if whole else least - len(answers))
    return answers


@contextlib.contextmanager
def open_baseline(under: Sequence[str] = ()) -> Iterator[Baseline]:
    with open_stopwatch() as stopwatch, stock_loop(stopwatch.card, under):
        yield lambda call, voice: stopwatch.exchange(call.text, voice, lambda _: True).replied


@contextlib.contextmanager
def first_start(
    stopwatch: Stopwatch, sitting: Sitting, under: Sequence[str] = (), engine: str = "espeak"
) -> Iterator[LivePlay]:
    voice, no_reminders = {"engine": engine, "speed": SPEED}, {"nudge": 40, "offer_help": 60}
    settings = json.dumps({"voice": voice, "timing": no_reminders})
    with tempfile.TemporaryDirectory() as folder:
        environment = private_environment(Path(folder), model(), settings)
        arguments = ("--seed", str(sitting.seed))
        with LivePlay(stopwatch.card, arguments, environment=environment, under=under) as game:
            yield game


def timed_answers(
    stopwatch: Stopwatch, game: LivePlay, sitting: Sitting, baseline: Baseline
) -> Iterator[Answer]:
    for _ in range(_MOST_ANSWERS):
        if (prompt := _next_question(game)) is None:
            return
        tables = game.of_kind("table")
        call = sitting.call(prompt["state"], prompt["choices"], tables[-1] if tables else {})
        understood = functools.partial(replied_in_words, game)
        ours = stopwatch.exchange(call.text, sitting.voice, understood).replied
        yield Answer(call, ours, baseline(call, sitting.voice))
        stopwatch.forget()
    yield Answer(Call("a game that would not end"), math.inf, math.inf)


def _next_question(game: LivePlay) -> Report | None:
    """None once the game is over. One that an answer left open is asked no second time."""
    while not game.of_kind("game_over"):
        last = game.events[-1] if game.events else {}
        if last.get("choices") and time.monotonic() > last["at"] + _BREATH:
            return last
        if game.ended:
            raise TimeoutError("the program has ended")
        time.sleep(_BREATH / 8)
    return None
