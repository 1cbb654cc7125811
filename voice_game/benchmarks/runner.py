"""Finds the benchmarks, runs them, and lays out their figures."""

import dataclasses
import functools
import importlib
import inspect
import math
import os
import pkgutil
import platform
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_game import benchmarks
from voice_game.benchmarks.figure import Figure
from voice_game.core.errors import Location, UserError

_VERDICTS = {True: "met", False: "MISSED", None: ""}


@dataclass(frozen=True)
class Measurement:
    name: str
    seconds: float
    figures: Sequence[Figure] = ()
    error: str | None = None

    @property
    def missed(self) -> bool:
        return any(figure.met is False for figure in self.figures)


@dataclass(frozen=True)
class Benchmark:
    name: str
    summary: str
    run: Callable[[bool], list[Figure]]
    alone: bool = False

    @property
    def lacks_recordings(self) -> bool:
        """Whether it cannot run without a manifest, and has been given none."""
        parameter = inspect.signature(self.run).parameters.get("manifest")
        return parameter is not None and parameter.default is parameter.empty

    def measure(self, quick: bool) -> Measurement:
        """One that cannot run on this machine says why, and does not cost the others' figures."""
        started = time.monotonic()
        try:
            if self.lacks_recordings:
                raise UserError(
                    f"the benchmark {self.name!r} needs recordings.",
                    f"Run: voice-game bench {self.name} FOLDER",
                )
            figures = self.run(quick)
        except Exception as error:
            if self.alone:
                raise
            if not isinstance(error, UserError):
                traceback.print_exc()
            return Measurement(
                self.name, time.monotonic() - started, error=str(error) or repr(error)
            )
        return Measurement(self.name, time.monotonic() - started, figures)


def choose(arguments: Sequence[str]) -> list[Benchmark]:
    """The named benchmarks, or all. A manifest may follow the name of one that takes it."""
    modules = [
        m.name for m in pkgutil.iter_modules(benchmarks.__path__) if not m.name.startswith("_")
    ]
    chosen: list[Benchmark] = []
    for argument in arguments or modules:
        if argument in modules and (benchmark := _load(argument)):
            chosen.append(benchmark)
        elif arguments and chosen and _wants_manifest(chosen[-1]):
            chosen[-1] = _with_manifest(chosen[-1], Path(argument))
        elif arguments:
            known = ", ".join(name for name in modules if _load(name))
            raise UserError(f"there is no benchmark {argument!r}.", f"Choose from {known}.")
    return [dataclasses.replace(benchmark, alone=len(chosen) == 1) for benchmark in chosen]


def as_table(result: Measurement) -> str:
    """A Markdown table, which reads well in a terminal and can be pasted into the docs."""
    if result.error:
        return f"{result.name}\n\nNot measured: {result.error}\n"
    rows = [("Figure", "Value", "Baseline", "Target", "Result"), *map(_cells, result.figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join([f"{result.name} ({result.seconds:.0f} s)", "", *lines, ""])


def as_document(results: Sequence[Measurement], quick: bool) -> dict[str, object]:
    return {
        "machine": {
            "system": platform.system(),
            "processor": platform.machine(),
            "cores": os.cpu_count(),
            "python": platform.python_version(),
        },
        "quick": quick,
        "figures": [
            {"benchmark": result.name, **_fields(figure)}
            for result in results
            for figure in result.figures
        ],
        "not_measured": {result.name: result.error for result in results if result.error},
    }


def _load(name: str) -> Benchmark | None:
    module = importlib.import_module(f"{benchmarks.__name__}.{name}")
    if not hasattr(module, "run"):
        return None
    return Benchmark(name, (module.__doc__ or "").strip().partition("\n")[0], module.run)


def _wants_manifest(benchmark: Benchmark) -> bool:
    parameter = inspect.signature(benchmark.run).parameters.get("manifest")
    return parameter is not None and not isinstance(parameter.default, Path)


def _with_manifest(benchmark: Benchmark, manifest: Path) -> Benchmark:
    if not manifest.exists():
        raise Location(manifest).error("there is no such manifest or benchmark.", "Check the name.")
    run: Callable[..., list[Figure]] = benchmark.run
    return dataclasses.replace(benchmark, run=functools.partial(run, manifest=manifest))


def _fields(figure: Figure) -> dict[str, object]:
    """JSON has no infinity or NaN, and does not know numpy's numbers."""
    fields: dict[str, object] = {"name": figure.name, "unit": figure.unit}
    for key in ("value", "baseline", "at_least", "at_most"):
        number = getattr(figure, key)
        fields[key] = float(number) if number is not None and math.isfinite(number) else None
    return {**fields, "met": figure.met}


def _cells(figure: Figure) -> tuple[str, str, str, str, str]:
    limits = (("at least", figure.at_least), ("at most", figure.at_most))
    target = ", ".join(
        f"{words} {_amount(limit, figure.unit)}" for words, limit in limits if limit is not None
    )
    baseline = "" if figure.baseline is None else _amount(figure.baseline, figure.unit)
    return figure.name, _amount(figure.value, figure.unit), baseline, target, _VERDICTS[figure.met]


def _amount(number: float, unit: str) -> str:
    digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
    return f"{digits}{unit}" if unit in ("", "%") else f"{digits} {unit}"
