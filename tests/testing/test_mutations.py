"""Our scripts can fail: each is run against a copy of the program with one thing broken."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from voice_game.storage.paths import shipped

SCRIPTS = Path(__file__).parents[1] / "scripts"


@pytest.fixture
def failure_with(tmp_path):
    for folder in ("voice_game", "grammars"):
        shutil.copytree(shipped(folder), tmp_path / folder)
    (tmp_path / "models").mkdir()
    shutil.copy(shipped("models/manifest.yaml"), tmp_path / "models")
    shutil.copy(shipped("config.yaml"), tmp_path)

    def run(file, change, script):
        source = (tmp_path / file).read_text("utf-8")
        assert change(source) != source
        (tmp_path / file).write_text(change(source), "utf-8")
        command = [sys.executable, "-m", "voice_game", "test", SCRIPTS / script]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
        return result.stdout

    return run


def test_a_broken_rule_is_caught(failure_with):
    def every_call_wins(source):
        return source + "\n\ndef is_right(position, animal):\n    return True\n"

    report = failure_with(
        "voice_game/games/cadomino/rules.py", every_call_wins, "games/cadomino.voice.yaml"
    )
    assert "Expected: the score Mia 0" in report
    assert "Found:    the score Mia 1" in report


def test_a_dropped_grammar_word_is_caught(failure_with):
    def no_score(source):
        return re.sub(r'\bscore"', 'total"', source)

    report = failure_with("grammars/common.yaml", no_score, "interruptions.voice.yaml")
    assert "Expected: the intent score" in report


def test_a_mute_voice_is_caught(failure_with):
    def mute(source):
        return source + "\nEspeakVoice.render = lambda *_, **__: np.zeros(9000, np.float32)\n"

    report = failure_with("voice_game/speaking/espeak.py", mute, "silence.voice.yaml")
    assert "the speaker said nothing aloud" in report
