"""A new game is one folder and one grammar file."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import voice_game
from tests.games.third_game.sticks import GAME
from tests.support.typed import Typed
from voice_game.app.assembly import load_content
from voice_game.games import installed_games
from voice_game.settings.loading import default_settings
from voice_game.storage.paths import shipped
from voice_game.storage.saves import open_saves

THIRD_GAME = Path(__file__).parent / "third_game"


@pytest.fixture(scope="module")
def content():
    games = (*installed_games(), GAME)
    return load_content(default_settings(), games, [THIRD_GAME / "sticks.yaml"])


def test_dropping_its_files_into_the_package_is_enough(tmp_path):
    shutil.copytree(Path(voice_game.__file__).parent, tmp_path / "voice_game")
    shutil.copytree(shipped("grammars"), tmp_path / "grammars")
    shutil.copy(shipped("config.yaml"), tmp_path)
    shutil.copytree(THIRD_GAME / "sticks", tmp_path / "voice_game/games/sticks")
    shutil.copy(THIRD_GAME / "sticks.yaml", tmp_path / "grammars")

    command = [sys.executable, "-m", "voice_game", "play", "--text", "--json"]
    typed = "one\nrocket\nfive\nsticks\ntake two\none stick\ntwo\n"
    played = subprocess.run(command, cwd=tmp_path, input=typed, text=True, capture_output=True)

    assert (played.returncode, played.stderr) == (0, "")
    events = [json.loads(line) for line in played.stdout.splitlines()]
    assert [e["sticks"] for e in events if e["event"] == "table"] == [5, 4, 3, 2, 0]
    assert {"event": "game_over", "winners": ["Rocket"], "reason": "won"} in events


def test_it_is_given_help_undo_and_the_rules(content):
    talk = Typed(content=content, game="sticks", names=["Mia", "Leo"])
    assert talk.say("help").startswith('Say "take one".')
    assert talk.say("how do you play").startswith("Take one stick or two.")
    talk.say("take two")
    talk.say("undo")
    assert [table["sticks"] for table in talk.of_kind("table")] == [5, 7]


def test_it_can_be_played_by_sound(content):
    talk = Typed(content=content, game="sticks", names=["Mia", "Leo"])
    talk.be_missed()
    assert talk.be_missed().endswith("One?")
    assert talk.wait() == "Two?"
    talk.clap()
    talk.wait()
    assert talk.table["sticks"] == 5


def test_it_is_saved_and_resumed(content, tmp_path):
    with open_saves(content, tmp_path) as saves:
        Typed(content=content, saves=saves, game="sticks", names=["Mia", "Leo"]).say("two")
    with open_saves(content, tmp_path) as saves:
        talk = Typed(content=content, saves=saves, resume=True)
    assert talk.opening.endswith("There are five sticks. Leo, will you take one or two?")
