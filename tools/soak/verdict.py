"""Samples of what a soaking process holds, and whether they stayed flat."""

import dataclasses
import json
from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.usage import Usage
from voice_game.benchmarks.runner import Measurement, as_table

WARM_UP = 600  # Seconds.

KINDS = ("cadomino", "doggone", "super woof", "doggone challenge")

SMALL_TALK = (
    "I thought we might have pasta this evening, unless you want something else.",
    "Has anybody seen my keys? They were on the shelf by the door.",
    "Your grandmother rang, and she is coming over on Sunday.",
    "The forecast says that it will rain all afternoon.",
    "We need milk, bread and some washing powder.",
)


def files_in(folder: Path) -> dict[Path, tuple[int, int]]:
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in folder.iterdir()}


class Gauge:
    def __init__(self) -> None:
        self._settled: list[Usage] = []

    def note(self, seconds: float, usage: Usage) -> None:
        print(json.dumps({"minute": round(seconds / 60), **dataclasses.asdict(usage)}), flush=True)
        if seconds >= WARM_UP:
            self._settled.append(usage)

    def verdict(self, name: str, seconds: float, state: Path, more: list[Figure]) -> int:
        """Print the figures, and give the exit status."""
        saves = files_in(state)
        megabytes = [usage.megabytes for usage in self._settled]
        figures = [
            Figure("Memory at ten minutes", megabytes[0], "MB"),
            Figure("Memory growth after that", max(megabytes) - megabytes[0], "MB", at_most=10),
            Figure("Growth in threads", self._growth("threads"), at_most=0),
            Figure("Growth in open files", self._growth("open_files"), at_most=0),
            Figure("Files in the state folder", len(saves), at_most=6),
            Figure("Their size", sum(size for size, _ in saves.values()) / 1000, "kB", at_most=200),
            *more,
        ]
        result = Measurement(name, seconds, figures)
        print(as_table(result))
        return int(result.missed)

    def _growth(self, field: str) -> float:
        """One sample may catch a file in mid-write. A leak shows in all of the last three."""
        values = [getattr(usage, field) for usage in self._settled]
        return min(values[-3:]) - values[0]
