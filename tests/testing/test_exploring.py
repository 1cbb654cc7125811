"""`--explore` finds what was planted in a game, and shrinks it to a script that fails."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from voice_game.testing.exploring import shrunk
from voice_game.testing.exploring.children import steps_of
from voice_game.testing.exploring.watching import Play

SEED = next(seed for seed in range(500) if {"say": "what's the score"} in steps_of(seed)[:2])
RULES = "    children=(\n"
PLANTED = {
    "a move that nobody meant": "Rule('score', do=_computer_takes, to=NEXT)",
    "a crash": "Rule('score', do=lambda scene: 1 / 0)",
}


def voice_game(*arguments):
    command = [sys.executable, "-m", "voice_game", "test", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def explore():
    flags = ("--game", "sticks", "--children", "1", "--voice", "slt", "--room", "none")
    return voice_game("--explore", *flags, "--seed", str(SEED), "--report", "out")


def test_a_sound_game_passes(sticks, script):
    result = explore()
    assert (result.returncode, "1 passed, 0 failed" in result.stdout) == (0, True), result.stdout


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_found_and_shrunk(fault, sticks, script):
    sticks.edit("__init__.py", RULES, f"    rules=({PLANTED[fault]},),\n{RULES}")
    result = explore()
    assert (result.returncode, f"FAILED: {fault}" in result.stdout) == (1, True), result.stdout
    [found] = Path("out").glob("*.voice.yaml")
    assert [step["say"] for step in yaml.safe_load(found.read_text())["steps"]] == [
        "what's the score"
    ]
    assert voice_game(found).returncode == 1


def test_shrinking_keeps_only_the_steps_that_the_fault_needs():
    def replay(steps):
        numbers = [step["n"] for step in steps]
        return Play(steps, "a loop" if {3, 17, 30} <= {*numbers} else None, 0)

    least = shrunk(replay([{"n": n} for n in range(31)]), replay)
    assert [step["n"] for step in least.steps] == [3, 17, 30]
