"""The pytest plugin, as another project meets it, and the examples in the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

GUIDE = (Path(__file__).parents[2] / "docs/testing.md").read_text("utf-8")
FIRST_SCRIPT, LONGER_SCRIPT, SWEEP, TAUGHT = re.findall(r"(?s)```yaml\n(.*?)```", GUIDE)
[PYTHON_TEST] = re.findall(r"(?s)```python\n(.*?)```", GUIDE)


def run(module, *arguments):
    environment = {key: value for key, value in os.environ.items() if "PYTEST" not in key}
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_scripts_and_the_fixture_under_xdist(script):
    script(FIRST_SCRIPT, "first.voice.yaml")
    script(PYTHON_TEST, "test_moves.py")
    script("voices: man, woman\nsteps:\n- expect: goodbye\n", "wrong.voice.yml")
    result = run("pytest", "--numprocesses=2", "--junitxml=results.xml")
    assert "2 failed, 2 passed" in result.stdout, result.stdout
    assert "FAILED wrong.voice.yml::woman" in result.stdout
    assert 'wrong.voice.yml:3: expected the speaker to say "goodbye"' in result.stdout
    assert "Speaker  How many players?" in result.stdout


def test_a_faulty_script_is_a_plain_collection_error(script):
    script("steps:\n- sya: help\n")
    result = run("pytest")
    assert result.returncode == pytest.ExitCode.INTERRUPTED
    assert 'a.voice.yaml:2: "sya" is not a key' in result.stdout
    assert "loading.py" not in result.stdout


def test_it_costs_other_projects_nothing(script):
    script("steps: [1, 2]\n", "test_data.yaml")
    script(
        """
        import sys

        def test_what_is_loaded():
            assert not {"numpy", "pydantic", "yaml", "vosk"} & set(sys.modules)
            ours = [name for name in sys.modules if name.startswith("voice_game")]
            assert "voice_game.testing.plugin" in ours
            assert len(ours) == 5  # With it come only its packages and the scripts' suffixes.
        """,
        "test_other.py",
    )
    result = run("pytest", "-p", "no:hypothesispytest")
    assert (result.returncode, "1 passed in" in result.stdout) == (0, True), result.stdout


def test_the_first_script_passes_with_the_stand_in_too(script, no_vosk_model):
    assert len(FIRST_SCRIPT.splitlines()) == 5
    name = script(FIRST_SCRIPT, "first.voice.yaml")
    for result in (run("voice_game", "test", name), run("pytest")):
        assert result.returncode == 0, result.stdout
        assert "PocketSphinx is standing in" in result.stdout + result.stderr


def test_the_longer_script_passes(script, command):
    status, out, _ = command("test", script(LONGER_SCRIPT), "--voice", "man", "--room", "none")
    assert status == 0, out


@pytest.mark.parametrize("text", [SWEEP, TAUGHT], ids=["sweep", "taught"])
def test_the_other_scripts_pass(script, command, text):
    status, out, _ = command("test", script(text), "--voice", "rms")
    assert status == 0, out


def test_a_failing_test_gets_its_page_and_a_pass_rate_makes_one_test(script):
    script("seeds: 1 to 2\npass_rate: 50%\nsteps:\n- expect: How many players\n")
    script("steps:\n- expect: goodbye\n", "wrong.voice.yaml")
    script(
        """
        def test_three(voice_game):
            assert voice_game.start().say("three").slots == {"number": 2}
        """,
        "test_own.py",
    )
    result = run("pytest")
    assert "2 failed, 1 passed" in result.stdout, result.stdout
    fixtures, scripts = sorted(set(re.findall(r"Report: (.*)", result.stdout)))
    page = Path(fixtures).read_text("utf-8")
    assert "What went wrong, at line 2" in page
    assert "voice_game.start().say(&quot;three&quot;)" in page
    assert soundfile.info(Path(fixtures).with_suffix(".wav")).duration > 3
    assert "goodbye" in Path(scripts).read_text("utf-8")
