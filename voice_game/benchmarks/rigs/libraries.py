"""For comparing a part of ours with a library's: importing the library, and weighing both."""

import importlib
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from types import ModuleType

from voice_game.benchmarks.rigs.usage import usage_of
from voice_game.core.errors import UserError


def library(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise UserError(
            f"this benchmark compares with {name}, which is not installed.",
            "Run: pip install 'voice-game[compare]'",
        ) from None


def megabytes_added(exercise: Callable[[], object]) -> float:
    """By calling this in a new process that has imported its module, and keeping the result."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_weigh, exercise).result()


def _weigh(exercise: Callable[[], object]) -> float:
    before = usage_of(os.getpid()).megabytes
    _kept = exercise()
    return usage_of(os.getpid()).megabytes - before
