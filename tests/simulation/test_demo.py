"""`voice-game demo`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from voice_game.audio.files import read_audio
from voice_game.audio.samples import RATE, silence
from voice_game.simulation.voices import SyntheticVoice

ENDINGS = re.compile(r"(?m)^(\w+) was won by (?!nobody)")


def test_it_plays_both_games_writes_the_audio_and_touches_no_save(command, tmp_path, caplog):
    status, out, _ = command("demo", "--output", tmp_path / "demo.wav")
    assert caplog.messages == []
    assert (status, ENDINGS.findall(out)) == (0, ["Cadomino", "Doggone"])
    assert re.search(r'Player +found it \w+\n.*Heard +"found it', out)
    minutes, seconds = re.findall(r"(\d+):([\d.]+)  S", out)[-1]
    length = len(read_audio(tmp_path / "demo.wav")) / RATE
    assert length == pytest.approx(60 * int(minutes) + float(seconds), abs=2)
    assert not Path(os.environ["VOICE_GAME_STATE_DIR"]).exists()


def test_it_plays_both_games_with_the_stand_in(no_vosk_model):
    command = [sys.executable, "-m", "voice_game", "demo"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, ENDINGS.findall(result.stdout)) == (0, ["Cadomino", "Doggone"])
    assert "PocketSphinx" in result.stderr


def test_the_game_moves_on_what_is_heard_and_not_on_what_was_meant(voice_game, monkeypatch):
    conversation = voice_game.start("doggone", ["Mia", "Leo"])
    monkeypatch.setattr(SyntheticVoice, "say", lambda *_: silence(1))
    reply = conversation.say(conversation.opening.choices[0])
    assert (reply.reacted, reply.misheard, reply.scores) == (False, 1, {"Mia": 9, "Leo": 9})


def test_an_output_that_cannot_be_written_is_refused_first(command, tmp_path):
    status, out, err = command("demo", "--output", tmp_path / "nowhere/demo.wav")
    assert (status, out, "demo.wav: cannot write the audio" in err) == (2, "", True)
