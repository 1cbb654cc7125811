"""What a second `./run` adds to the start.

`./run --help` and the same command without the launcher are timed in turn, after one run that
installs whatever is missing. The added time is the median of the differences.
"""

import statistics
import subprocess
import time
from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.core.errors import UserError
from voice_game.storage.paths import clone


def run(quick: bool) -> list[Figure]:
    project = clone()
    if project is None:
        raise UserError("only a clone has the launcher.", "Run this there.")
    launched: list[str | Path] = [project / "run"]
    direct: list[str | Path] = [project / ".venv/bin/python", "-P", "-m", "voice_game"]
    _seconds(launched)
    pairs = [(_seconds(launched), _seconds(direct)) for _ in range(3 if quick else 15)]
    through, without = map(statistics.median, zip(*pairs, strict=True))
    added = statistics.median(slower - quicker for slower, quicker in pairs)
    return [
        Figure("./run --help", through, "s", baseline=without),
        Figure("Added by the launcher", added, "s", at_most=0.5),
    ]


def _seconds(command: list[str | Path]) -> float:
    started = time.perf_counter()
    subprocess.run([*command, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started
