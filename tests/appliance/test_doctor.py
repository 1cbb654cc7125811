import json
import os
import pty
import select
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.waiting import wait_until
from voice_game.appliance.doctor import sound
from voice_game.appliance.doctor.findings import Finding
from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.core.errors import UserError
from voice_game.settings.loading import load_settings
from voice_game.simulation.room import Room
from voice_game.simulation.voices import synthetic_voice

DOCTOR = [sys.executable, "-m", "voice_game", "doctor"]


@pytest.fixture(autouse=True)
def settings_file(tmp_path, monkeypatch):
    path = tmp_path / "config.yaml"
    path.write_text("voice: {speed: 2}\n")
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(path))
    return path


def start(card):
    return subprocess.Popen([*DOCTOR, "--json"], env=card.env, stdout=subprocess.PIPE)


def result(doctor):
    report = json.loads(doctor.communicate()[0])
    assert doctor.returncode == (0 if report["ok"] else 1)
    return {check["check"]: check for check in report["checks"]}


def problems(checks):
    return {name for name, check in checks.items() if not check["ok"]}


def test_a_healthy_machine_hears_its_own_phrase_and_measures_the_echo():
    with VirtualSoundCard(echo_ms=150) as card:
        checks = result(start(card))
    assert problems(checks) == set()
    assert {"settings", "model", "voice", "disk", "service", "speed"} < set(checks)
    assert {device["role"] for device in checks["devices"]["devices"]} == {"microphone", "speaker"}
    assert checks["hearing"]["heard"]
    assert -30 < checks["level"]["level_db"] < -10
    assert checks["level"]["clipped_percent"] == 0
    assert checks["echo"]["delay_ms"] > 100
    assert checks["speed"]["real_time_factor"] > 0
    assert checks["speed"]["effort"] in {"full", "sparing", "least"}


def test_with_no_echo_a_person_is_asked_to_talk_and_shouting_is_called_clipping():
    counting = np.clip(synthetic_voice().say("one, two, three, four, five") * 8, -1, 1)
    with VirtualSoundCard() as card, card.recording() as speaker, start(card) as doctor:
        wait_until(lambda: len(speaker.sounds()) > 1 and np.diff(speaker.sounds()).max() > 1)
        for _ in range(2):
            card.say(counting)
        checks = result(doctor)
    assert problems(checks) == {"level"}
    assert checks["hearing"]["summary"].startswith("Your voice")
    assert "too loud" in checks["level"]["fix"]
    assert checks["echo"]["delay_ms"] is None


def test_a_muted_microphone_is_named_and_its_fix_is_said_aloud():
    with VirtualSoundCard(echo_ms=60) as card, card.recording() as speaker:
        card.mute_microphone(True)
        checks = result(start(card))
        sounds = np.array(speaker.sounds())
    assert problems(checks) == {"hearing"}
    assert "muted" in checks["hearing"]["summary"]
    after_the_phrase = sounds[np.diff(sounds).argmax() + 1 :]
    assert len(after_the_phrase) > 120  # Hundredths of a second. "All is well" is far fewer.


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_one_problem_does_not_hide_the_next(no_colour, coloured, settings_file, tmp_path):
    settings_file.write_text("volum: 0.5\n")
    broken = {"VOICE_GAME_MODEL": str(tmp_path), "VOICE_GAME_STATE_DIR": str(settings_file)}
    screen, terminal = pty.openpty()
    with VirtualSoundCard() as card, os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal):
        card.kill()
        environment = card.env | broken | {"NO_COLOR": no_colour, "TERM": "xterm"}
        done = subprocess.run(DOCTOR, env=environment, stdout=terminal, stderr=subprocess.PIPE)
        text = ""
        while "problems." not in text:
            assert select.select([shown], [], [], 30)[0], text
            text += shown.read(4096).decode()
    assert (done.returncode, done.stderr) == (1, b"")
    assert ("\x1b" in text) == coloured
    assert text.count("  Fix: ") == 4
    assert all(f", {check}: " in text for check in ("settings", "model", "disk", "devices"))
    assert text.isascii()


def test_a_name_that_is_spelled_is_a_warning_and_no_failure(settings_file):
    settings_file.write_text("voice: {speed: 2}\nplayers: 小明, José\n", "utf-8")
    with VirtualSoundCard(echo_ms=150) as card:
        done = subprocess.run(DOCTOR, env=card.env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0
    assert 'Warning, names: The voice spells out "小明".\n  Fix: ' in done.stdout
    assert done.stdout.endswith("All is well, with 1 warning.\n")


def test_an_error_gives_its_cause_and_fix_and_is_said_without_its_folders():
    error = UserError("cannot read /home/pi/games/set.yaml.", "Run `voice-game models`.")
    finding = Finding.from_error("settings", error)
    assert finding.fix == "Run `voice-game models`."
    assert finding.spoken == "Cannot read set.yaml. Run voice-game models."


def test_a_file_name_is_neither_cut_at_its_full_stop_nor_capitalised(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError) as refusal:
        load_settings(Path("for Mr. Fox.yaml"))
    assert Finding.from_error("settings", refusal.value).to_json() == {
        "check": "settings",
        "ok": False,
        "summary": "for Mr. Fox.yaml: there is no such file.",
        "fix": "Check its name and folder.",
    }


@pytest.mark.parametrize("delay", [0.05, 0.3, 0.9])
def test_the_echo_delay_is_found_in_a_noisy_room(delay):
    phrase = synthetic_voice().say("Testing. One, two, three, four, five.")
    room = Room(rt60=0.4, snr_db=10)
    recorded = room.hear(np.concatenate([silence(delay), phrase, silence(1.2 - delay)]))
    assert sound.echo_delay(phrase, recorded) == pytest.approx(delay, abs=0.015)
    assert sound.echo_delay(phrase, room.noise(0, len(phrase) + RATE, 0.05)) is None
