"""The examples in docs/settings.md work."""

import os
import re
import subprocess
import sys

import pytest

from voice_game.app.plugins import check_vocabulary, load_content
from voice_game.core.errors import UserError
from voice_game.hearing.recognisers import open_recogniser
from voice_game.settings.schema import Settings
from voice_game.storage.paths import shipped

MANUAL = shipped("docs/settings.md").read_text("utf-8")
SHORT, LONG, OWN_SET = re.findall(r"(?s)```yaml\n(.*?)```", MANUAL)


@pytest.mark.parametrize(("example", "name"), [(SHORT, b"Mia"), (LONG, b"Siobh")], ids=[1, 2])
def test_the_example_settings_start_a_game_even_in_an_ascii_locale(example, name, tmp_path):
    (tmp_path / "our-pieces.yaml").write_text(OWN_SET, "utf-8")
    (tmp_path / "config.yaml").write_text(f"{example}set: our-pieces.yaml", "utf-8")
    variables = {"LC_ALL": "C", "PYTHONUTF8": "0", "VOICE_GAME_CONFIG": f"{tmp_path}/config.yaml"}
    transcript = subprocess.check_output(
        [sys.executable, "-m", "voice_game", "play", "--text", "--game", "doggone", "--seed", "1"],
        stdin=subprocess.DEVNULL,
        env=os.environ | variables,
    )
    assert name in transcript
    assert b"beagle" in transcript


def test_the_example_set_can_be_heard_and_one_with_an_unknown_word_is_refused(vosk_model, tmp_path):
    recogniser = open_recogniser(vosk_model)

    def check(text):
        (tmp_path / "set.yaml").write_text(text, "utf-8")
        content = load_content(Settings(set=tmp_path / "set.yaml"))
        check_vocabulary(content, recogniser.knows)

    check(OWN_SET)
    with pytest.raises(UserError, match=r"xoloitzcuintli.*dogs"):
        check(OWN_SET.replace("beagle", "xoloitzcuintli"))
