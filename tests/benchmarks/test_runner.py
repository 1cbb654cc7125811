"""`voice-game bench`, on benchmarks whose figures are known."""

import json
import sys

import pytest

from voice_game import benchmarks
from voice_game.benchmarks import runner
from voice_game.benchmarks.figure import Figure

BENCHMARKS = {
    "tall": "return [Figure('Height', 2, 'm', at_least=1, baseline=1.5)]",
    "slow": "print('noise'); return [Figure('Speed', float('nan'), at_least=1)]",
    "absent": "raise UserError('no ruler.', 'Buy one.')",
}
MODULE = '''"""Summary."""
from voice_game.core.errors import UserError
from voice_game.benchmarks.figure import Figure
def run(quick): {}
'''


@pytest.fixture(autouse=True)
def _known_benchmarks(tmp_path, monkeypatch):
    for name, body in BENCHMARKS.items():
        (tmp_path / f"{name}.py").write_text(MODULE.format(body))
    monkeypatch.setattr(runner.benchmarks, "__path__", [str(tmp_path)])
    yield
    for name in BENCHMARKS:
        sys.modules.pop(f"{benchmarks.__name__}.{name}", None)


def test_a_target_is_met_at_its_limit():
    assert [Figure("", value, at_most=2).met for value in (2, 2.1)] == [True, False]
    assert Figure("", 2).met is None


def test_a_table(command):
    status, out, _ = command("bench", "tall", "--check")
    assert (status, "| Height | 2 m   | 1.5 m    | at least 1 m | met    |" in out) == (0, True)


def test_json_holds_every_figure_and_says_what_was_not_measured(command):
    status, out, _ = command("bench", "--json")
    document = json.loads(out)
    figures = {each["name"]: (each["value"], each["met"]) for each in document["figures"]}
    assert figures == {"Height": (2, True), "Speed": (None, False)}
    assert (status, document["not_measured"]) == (1, {"absent": "no ruler. Buy one."})


def test_a_missed_target_fails_only_when_checked(command):
    assert (command("bench", "slow").status, command("bench", "slow", "--check").status) == (0, 1)


def test_one_that_needs_recordings_runs_only_when_given_them(command, tmp_path):
    body = "return [Figure(manifest.name, 1)]"
    (tmp_path / "tall.py").write_text(MODULE.replace("quick", "quick, manifest").format(body))
    assert "tall" in command("bench", "--list").out
    assert "tall" not in command("bench").out
    assert "voice-game bench tall FOLDER" in command("bench", "tall").err
    assert tmp_path.name in command("bench", "tall", str(tmp_path)).out


def test_an_unknown_name(command):
    status, _, err = command("bench", "wide")
    assert (status, "Choose from absent, slow, tall" in err) == (2, True)
