"""Scripts read the same however they were typed and saved."""

from pathlib import Path

import numpy as np
import pytest
import soundfile

from voice_game.audio.files import read_audio, write_wav
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE
from voice_game.core.errors import UserError
from voice_game.simulation.voices import synthetic_voice
from voice_game.testing import Room
from voice_game.testing.checking import checked_cases
from voice_game.testing.loading import load_script, settings_for_tests

SCRIPT = """players: Siobhán, No
steps:
  - say: 3
    expect: 3
  - say: yes
    expect: {intent: number, slots: {number: 3}, sure: no}
  - say: no
    interrupt: 0.5
  - clap
"""


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.encode(),
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.encode("cp1252"),
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.replace("say: yes", 'Say: "yes"').replace("0.5", "500 ms").encode(),
    ],
    ids=["plain", "BOM", "UTF-16", "ANSI", "BOM and CRLF", "quotes and units"],
)
def test_phrases_stay_text_and_lines_keep_their_numbers(data, tmp_path):
    (tmp_path / "a.yaml").write_bytes(data)
    script = load_script(tmp_path / "a.yaml")
    three, yes, no, clap = script.file.steps
    assert script.file.players == ("Siobhán", "No")
    assert (three.say, three.expect.says, yes.say, no.say) == ("3", ("3",), "yes", "no")
    assert (yes.expect.intent, yes.expect.slots, yes.expect.sure) == (
        "number",
        {"number": "3"},
        False,
    )
    assert (no.interrupt.after, clap.actions) == (0.5, ["clap"])
    assert script.location("steps", 2, "interrupt").line == 8
    assert script.source(8).startswith("interrupt: ")


def test_a_script_runs_in_every_voice_and_room(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text(f"voices: man, slt\nrooms: [none, noisy, {{distance: 2}}]\n{SCRIPT}", "utf-8")
    assert [case.variant for case in checked_cases(path)] == [
        *("man", "man, noisy", "man, distance=2"),
        *("slt", "slt, noisy", "slt, distance=2"),
    ]


def test_a_named_room_can_be_changed(tmp_path):
    (tmp_path / "a.yaml").write_text(f"room: {{name: noisy, snr_db: 5}}\n{SCRIPT}", "utf-8")
    [case] = checked_cases(tmp_path / "a.yaml")
    assert case.room.to_room(7) == Room(distance=3, rt60=0.4, snr_db=5, seed=7)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 8000, 1, "PCM_16"),
        ("a.wav", 44_100, 2, "FLOAT"),
        ("a.flac", 96_000, 6, "PCM_24"),
    ],
)
def test_any_rate_and_channel_count_gives_the_same_sound(name, rate, channels, subtype, tmp_path):
    spoken = synthetic_voice().say("how many left")
    frames = np.tile(resample(spoken, RATE, rate)[:, None], channels)
    soundfile.write(tmp_path / name, frames, rate, subtype)
    read = read_audio(tmp_path / name)
    assert len(read) == pytest.approx(len(spoken), abs=2)
    assert np.corrcoef(read[:9000], spoken[:9000])[0, 1] > 0.95


def test_a_full_disk_is_a_plain_error():
    with pytest.raises(UserError, match="No space left"):
        write_wav(Path("/dev/full"), synthetic_voice().say("how many left"))


def test_only_a_named_settings_file_counts(tmp_path, monkeypatch):
    own = tmp_path / "voice-game/config.yaml"
    own.parent.mkdir()
    own.write_text("timing: {nudge: 5, pick: 1}\nquiet_hours: 19:00 to 07:00\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert settings_for_tests({}).timing.nudge == 10

    monkeypatch.setenv("VOICE_GAME_CONFIG", str(own))
    settings = settings_for_tests({"timing": {"pick": 4}})
    assert (settings.timing.nudge, settings.timing.pick) == (5, 4)
    assert settings.quiet_hours.start is None
