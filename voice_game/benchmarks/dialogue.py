"""How long a typed turn takes, and how soon a lone child reaches her first move.

A typed turn is the time from writing a line to `voice-game play --text --json` until its next
`prompt`, over whole games of each kind, with every change saved to the temporary folder. The
baseline is one bare save of the same size: write, sync, rename and sync the folder.

The way to the first move is played by audio on the virtual clock, by a five-year-old who starts
each answer a second after the question. It ends when the question for her first move has been
asked in full. She returns for a second game of the same kind.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import IO, Any

from voice_game.benchmarks.figure import Figure
from voice_game.core.request import Request
from voice_game.dialogue.profiles import Snapshot
from voice_game.settings.loading import default_settings
from voice_game.simulation.conversation import Conversation
from voice_game.simulation.engine import Engine, Opening
from voice_game.simulation.parts import Parts, open_parts
from voice_game.storage.atomic import write_atomically

_MOST_TURNS = 40
_HESITATION = 0.6  # Seconds, on top of the breath that every simulated player takes.
_FIRST_ANSWERS = ("one", "trumpet", "five")


def run(quick: bool) -> list[Figure]:
    parts = open_parts(default_settings())
    return [
        _typed_turn(parts, seeds=1 if quick else 4),
        *_first_moves(parts, seeds=1 if quick else 3),
    ]


def _typed_turn(parts: Parts, seeds: int) -> Figure:
    games = [variant.name for game in parts.content.built_in for variant in game.variants]
    turns, bare_saves = [], []
    for game, seed in ((game, seed) for game in games for seed in range(seeds)):
        with tempfile.TemporaryDirectory() as folder:
            turns += _time_turns(game, seed, folder)
            save = next(Path(folder).glob("save-*.json"))
            for _ in range(_MOST_TURNS):
                data, started = save.read_bytes(), time.perf_counter()
                write_atomically(save, data)
                bare_saves.append(time.perf_counter() - started)
    median, baseline = (1000 * statistics.median(times) for times in (turns, bare_saves))
    return Figure("Typed turn with its save, median", median, "ms", at_most=5, baseline=baseline)


def _time_turns(game: str, seed: int, folder: str) -> list[float]:
    flags = ["--text", "--json", "--game", game, "--players", "Mia,Leo", "--seed", str(seed)]
    times: list[float] = []
    chance = Random(seed)
    with subprocess.Popen(
        [sys.executable, "-m", "voice_game", "play", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "VOICE_GAME_STATE_DIR": folder},
    ) as process:
        assert process.stdin and process.stdout
        prompt = _next_prompt(process.stdout)
        while ".game." in prompt["state"] and len(times) < _MOST_TURNS:
            line, started = f"{chance.choice(prompt['choices'])}\n", time.perf_counter()
            os.write(process.stdin.fileno(), line.encode())
            prompt = _next_prompt(process.stdout)
            times.append(time.perf_counter() - started)
    return times


def _next_prompt(output: IO[bytes]) -> Any:
    return next(event for event in map(json.loads, output) if event["event"] == "prompt")


def _first_moves(parts: Parts, seeds: int) -> Iterator[Figure]:
    for game in parts.content.built_in:
        entry = parts.content.menu[game.variants[0].name]
        title = parts.content.lines.words(entry.title, {})
        short = parts.content.lines.wordings.get(entry.line("menu_short").key, (title,))[0]
        firsts, returns = [], []
        for seed in range(seeds):
            engine, child = _set_up(parts, seed, (*_FIRST_ANSWERS, title), None)
            firsts.append(engine.seconds)
            child.autoplay()
            returns.append(
                _set_up(parts, seed, ("yes", short), engine.dialogue.snapshot())[0].seconds
            )
        yield Figure(f"First start to first move, {entry.name}", max(firsts), "s", at_most=45)
        yield Figure(f"Return to first move, {entry.name}", max(returns), "s", at_most=15)


def _set_up(
    parts: Parts, seed: int, answers: Sequence[str], snapshot: Snapshot | None
) -> tuple[Engine, Conversation]:
    request = Request(seed=seed)
    engine = Engine(parts, Opening(request, snapshot), lambda moment: None)
    child = Conversation(engine)
    for answer in answers:
        child.stay_silent(_HESITATION)
        child.say(answer)
    if not engine.dialogue.playing:
        raise RuntimeError(f"the answers {answers} did not start a game")
    return engine, child
