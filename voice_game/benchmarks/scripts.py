"""How fast scripts and the demo run, and how a script's cost grows with its length.

Every run has a new process, held to one core together with the voices that it starts, so no
speech is cached from an earlier one. A speed is seconds of play for each second on the clock.

A script's time runs from its first word to its last, with the audio written to a file; loading the
model and libraries is left out.
Each game is played to its end by `autoplay`, and Cadomino again in two rooms.
The demo's time is that of the whole command, loading included.

For growth, one script asks the same four questions over and over, and another asks them ten times
as often. Both first run the shorter one untimed, so that neither pays for rendering the speech.
The shorter one is the baseline. Memory is the process's resident peak.

The sweep is the one run that has every core: 24 animals in nine voices, timed as a whole command.
For a long recording, `hear` and then a script are given a call every 20 seconds over faint noise.
The baseline is the first minute of it.
"""

import importlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import soundfile

from voice_game.audio.files import WavWriter
from voice_game.audio.samples import RATE
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.usage import usage_of
from voice_game.core.errors import UserError
from voice_game.models.choice import local_vosk_model
from voice_game.settings.loading import load_settings
from voice_game.simulation.room import Room
from voice_game.simulation.voices import synthetic_voice

_GAMES = (
    ("cadomino", "none"),
    ("doggone", "none"),
    ("doggone-challenge", "none"),
    ("super-woof", "none"),
    ("cadomino", "noisy"),
    ("cadomino", "echo"),
)
_QUESTIONS = {
    "my dominoes": "hand",
    "whose turn is it": "whose_turn",
    "what can I play": "playable",
    "how many left": "how_many",
}
_SWEEP = """
game: cadomino
players: Mia, Leo
voices: all
pass_rate: 1%
steps: [{say: "Found it, $animal!", each: animals, expect: {misheard: 0}}]
"""
_LONG = "game: cadomino\nplayers: Mia, Leo\nsteps: [{recording: long.wav, expect: deer}]"
_Result = TypeVar("_Result")


class _Cost(NamedTuple):
    played: float
    seconds: float
    megabytes: float


def run(quick: bool) -> list[Figure]:
    if local_vosk_model(load_settings()) is None:
        raise UserError("it needs a Vosk model.", "Run `voice-game models download`.")
    figures = []
    for game, room in _GAMES[:1] if quick else _GAMES:
        script = f"game: {game}\nplayers: Mia\nroom: {room}\nsteps: [autoplay: words]"
        cost = _on_one_core(_cost_of_last, script)
        name = f"A whole game of {game}" + ("" if room == "none" else f", in the room {room}")
        figures.append(Figure(name, cost.played / cost.seconds, "x real time", at_least=20))
    figures.append(Figure("The demo", _on_one_core(_demo_speed), "x real time", at_least=10))
    figures += _growth(rounds=2 if quick else 8)
    return figures if quick else [*figures, *_sweeps(), *_long_recording()]


def _sweeps() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "sweep.voice.yaml")).write_text(_SWEEP)
        for room in ("quiet", "noisy"):
            spread, alone = (
                _run_command(folder, "test", path, "--room", room, *jobs).seconds
                for jobs in ([], ["--jobs", "1"])
            )
            yield Figure(f"216 cases in the room {room}", spread, "s", at_most=60, baseline=alone)


def _long_recording() -> Iterator[Figure]:
    call = synthetic_voice("slt").say("Found it, deer!")
    stretch = Room(snr_db=30).hear(np.pad(call, (10 * RATE - len(call), 10 * RATE)))[: 20 * RATE]
    with tempfile.TemporaryDirectory() as folder:
        recording, script = Path(folder, "long.wav"), Path(folder, "long.voice.yaml")
        script.write_text(_LONG)
        peaks = []
        for minutes in (1, 60):
            with WavWriter(recording) as wav:
                for _ in range(3 * minutes):
                    wav.write(stretch)
            commands = (("hear", "--at", "cadomino", recording), ("test", script))
            peaks.append([_run_command(folder, *each).megabytes for each in commands])
    for name, short, long in zip(("`hear`", "a script"), *peaks, strict=True):
        yield Figure(f"Memory for an hour in {name}", long, "MB", short + 30, baseline=short)


def _run_command(folder: str, *arguments: str | Path) -> _Cost:
    command = [sys.executable, "-P", "-m", "voice_game", *arguments]
    environment, started = {**os.environ, "XDG_CACHE_HOME": folder}, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise UserError(f"`voice-game {arguments[0]}` failed.", "Run: voice-game doctor")
    return _Cost(0, time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)


def _growth(rounds: int) -> list[Figure]:
    head = "game: doggone\nplayers: Mia, Leo\nsteps:\n"
    asked = "".join(f"- {{say: {q}, expect: {{intent: {i}}}}}\n" for q, i in _QUESTIONS.items())
    short, long = (
        _on_one_core(_cost_of_last, head + asked * rounds, head + asked * times)
        for times in (rounds, 10 * rounds)
    )
    steps = f"{10 * rounds * len(_QUESTIONS)} steps"
    return [
        Figure(f"Time for {steps}", long.seconds, "s", baseline=short.seconds),
        Figure("Time for ten times the steps", long.seconds / short.seconds, "x", at_most=12),
        Figure(
            f"Memory for {steps}",
            long.megabytes,
            "MB",
            at_most=1.05 * short.megabytes,
            baseline=short.megabytes,
        ),
    ]


def _on_one_core(work: Callable[..., _Result], *arguments: str) -> _Result:
    context, core = multiprocessing.get_context("spawn"), {max(os.sched_getaffinity(0))}
    with ProcessPoolExecutor(1, context, os.sched_setaffinity, (0, core)) as process:
        return process.submit(work, *arguments).result()


def _cost_of_last(*scripts: str) -> _Cost:
    from voice_game.testing.checking import checked_cases
    from voice_game.testing.runner import run_case

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.voice.yaml")
        for script in scripts:
            path.write_text(script)
            [case] = checked_cases(path)
            if case.room.to_room(0):
                importlib.import_module("pyroomacoustics")
            result = run_case(case, audio=path.with_suffix(".wav"))
            if result.failures:
                raise UserError(
                    f"its script failed: {result.failures[0].summary}.",
                    "Run: voice-game doctor",
                )
    return _Cost(result.seconds_played, result.seconds_taken, usage_of(os.getpid()).peak_megabytes)


def _demo_speed() -> float:
    with tempfile.TemporaryDirectory() as folder:
        audio = Path(folder, "demo.wav")
        command = [sys.executable, "-P", "-m", "voice_game", "demo", "--output", str(audio)]
        started = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - started
        return float(soundfile.info(audio).duration / seconds)
