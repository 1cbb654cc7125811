"""The unmodified program and the real PortAudio, on a bare ALSA card that is a plugin of ours."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.frontends.live.moves import EASY_DOGGONE
from tests.support.waiting import wait_until
from voice_game.appliance.doctor.machine import check_faults
from voice_game.benchmarks.rigs.live_play import LivePlay

SOURCE = Path(__file__).parents[1] / "support/one_clock_card.c"


@pytest.fixture(scope="module")
def alsa_config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("card")
    plugin = folder / "card.so"
    subprocess.run(
        ["gcc", "-shared", "-fPIC", "-DPIC", SOURCE, "-lasound", "-o", plugin], check=True
    )
    config = folder / "alsa.conf"
    config.write_text(f'pcm_type.one_clock.lib "{plugin}"\npcm.default.type one_clock\n')
    return config


@pytest.fixture(autouse=True)
def bare_card(alsa_config, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("voice: {speed: 2}\n")
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(tmp_path / "config.yaml"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(alsa_config))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{os.devnull}")
    monkeypatch.setenv("PIPEWIRE_RUNTIME_DIR", str(tmp_path))


def run(*arguments, **card):
    return subprocess.run(
        [sys.executable, "-m", "voice_game", *arguments],
        env=os.environ | card,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize("records_at", ["", "48000"], ids=["any rate", "one rate"])
def test_a_card_with_one_clock_gets_its_microphone(records_at):
    done = run("doctor", "--json", CARD_RECORDS_AT=records_at)
    checks = {check["check"]: check for check in json.loads(done.stdout)["checks"]}
    assert checks["devices"]["ok"], checks["devices"]
    assert checks["hearing"]["heard"]
    assert done.stderr == ""  # PortAudio has grumbled at every rate that was refused.


@pytest.mark.parametrize("opening", ["1", "3"], ids=["in the scan", "opening a stream"])
def test_a_crash_leaves_its_message(opening):
    done = run("play", CARD_CRASHES_AT=opening)
    assert done.returncode == -signal.SIGABRT
    assert "the_driver_is_sound' failed" in done.stderr
    assert "sounddevice.py" in done.stderr
    assert done.stderr.count("most recent call first") == 1  # Only the thread that crashed.


def test_the_service_keeps_a_crash_on_the_card_for_the_doctor():
    assert "the_driver_is_sound" in run("play", "--service", CARD_CRASHES_AT="3").stderr
    notes = check_faults().notes
    assert any("the_driver_is_sound' failed" in line for line in notes)
    assert not any("most recent call first" in line for line in notes)


def test_a_card_that_is_unplugged_and_sends_portaudio_into_a_loop_is_taken_up_again(tmp_path):
    unplugged = tmp_path / "unplugged"
    card = SimpleNamespace(env=os.environ | {"CARD_UNPLUGGED": str(unplugged)})
    with LivePlay(card, EASY_DOGGONE) as game:
        game.expect("prompt")
        unplugged.touch()
        wait_until(lambda: any("no speaker was found" in line for line in game.log))
        unplugged.unlink()
        game.expect("say", saying="I'm back")
        game.expect("prompt", player="Mia")
        game.process.terminate()
        assert game.wait() == 0
