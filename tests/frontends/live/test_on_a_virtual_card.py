"""The unmodified program, with PortAudio, PulseAudio, Vosk and espeak-ng all real."""

import os
import pty
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from tests.frontends.live.moves import EASY_DOGGONE, complaints
from tests.support.typed import Typed
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard

DOGGONE = ["--game", "doggone", "--players", "Mia,Leo"]
CADOMINO = ["--game", "cadomino", "--players", "Mia", "--computers", "0"]

pytestmark = pytest.mark.usefixtures("settings_file")


def first_seed(suits, **flags):
    return str(next(seed for seed in range(500) if suits(Typed(seed=seed, **flags))))


def test_found_it_deer_wins_the_card_and_the_speaker_does_not_obey_its_own_echo():
    alone = {"game": "cadomino", "names": ["Mia"], "computers": 0}
    seed = first_seed(lambda game: game.right_answer() == "found it deer", **alone)
    with (
        VirtualSoundCard(echo_ms=60) as card,
        card.recording() as speaker,
        LivePlay(card, [*CADOMINO, "--seed", seed]) as game,
    ):
        game.expect("prompt")
        assert [heard for heard in game.of_kind("heard") if heard["intent"]] == []
        game.say("Found it, deer!")
        heard = game.expect("heard", intent="found", slots={"animal": "deer"}, sure=True)
        game.expect("say", saying="deer")
        verdict = game.expect("table", change="right")
        assert verdict["scores"] == {"Mia": 1}
        assert len(speaker.sounds(since=heard["at"])) > 20


def test_play_spotted_dog_lays_a_domino(card):
    both = {"play spotted dog and husky", "play spotted dog and poodle"}
    seed = first_seed(lambda game: both <= set(game.choices), game="doggone", names=["Mia", "Leo"])
    with card.recording() as speaker, LivePlay(card, [*DOGGONE, "--seed", seed]) as game:
        game.expect("prompt", player="Mia")
        game.say("play spotted dog")
        heard = game.expect("heard", intent="play", slots={"dog": "spotted dog"}, sure=True)
        assert "poodle" in game.expect("say")["text"]
        game.expect("prompt")
        assert len(speaker.sounds(since=heard["at"])) > 20
        game.answer("poodle")
        table = game.expect("table", change="play", player="Mia")
        assert {"edge": "spotted dog", "dominoes": [["spotted dog", "poodle"]]} in table["lines"]
        assert complaints(game) == []


def test_a_signal_ends_it_cleanly_and_the_game_can_be_resumed(card):
    """Each comes while the model is still loading."""
    hands = []
    for number, arguments in ((signal.SIGTERM, DOGGONE), (signal.SIGINT, ["--resume"])):
        with LivePlay(card, arguments) as game:
            hands.append(game.expect("table")["hands"])
            game.process.send_signal(number)
            assert (game.wait(), complaints(game)) == (0, [])
    assert hands[0] == hands[1]


def test_in_a_terminal_it_shows_the_game_takes_any_key_and_ends_on_ctrl_c(card):
    keyboard, terminal = pty.openpty()
    command = ["setsid", "--ctty", sys.executable, "-m", "voice_game", "play", *EASY_DOGGONE]
    with (
        os.fdopen(keyboard, "r+b", buffering=0) as keys,
        os.fdopen(terminal) as standard_input,
        subprocess.Popen(
            command, env=card.env, stdin=standard_input, stdout=subprocess.PIPE, text=True
        ) as game,
    ):
        watchdog = threading.Timer(60, game.kill)
        watchdog.start()
        assert any(line.startswith("Speaker  Mia") for line in game.stdout)
        assert any("|" in line and "Leo" in line for line in game.stdout)
        keys.write(b" ")
        assert any("noise" in line for line in game.stdout)
        keys.write(b"\x03")
        assert game.wait() == 0
        watchdog.cancel()


def test_a_model_that_will_not_load_gets_one_plain_message(card, vosk_model, tmp_path):
    """Every file is in its place, so only Vosk can tell, and by then the speaker is talking."""
    model = shutil.copytree(vosk_model, tmp_path / "model", copy_function=os.symlink)
    (model / "am/final.mdl").unlink()
    (model / "am/final.mdl").write_bytes((vosk_model / "am/final.mdl").read_bytes()[:-100_000])
    with LivePlay(card, DOGGONE, environment={"VOICE_GAME_MODEL": str(model)}) as game:
        assert game.wait() == 2
    (message,) = complaints(game)
    assert "voice-game models" in message or "VOICE_GAME_MODEL" in message
