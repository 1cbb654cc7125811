"""A faulty script or recording gets its file, line and cause, exit status 2, and runs nothing."""

import os
from pathlib import Path

import numpy as np
import pytest
import soundfile

from voice_game.audio import files
from voice_game.core.errors import Location, UserError
from voice_game.storage.script_format import MAX_MEGABYTES, MAX_STEPS
from voice_game.testing import loading
from voice_game.testing.checking import checked_cases
from voice_game.testing.schema import MAX_RUNS

TOP = "game: doggone\nplayers: Mia, Leo\n"
STEPS = "steps:\n- say: help\n  expect: say\n"


@pytest.fixture
def refused(script, command):
    def check(text, line, cause):
        good = script(TOP + STEPS, "good.voice.yaml")
        status, out, err = command("test", good, script(text))
        assert (status, out) == (2, "")
        assert err.startswith(f"voice-game: a.voice.yaml:{line}: ")
        assert cause in err
        assert err.count("\n") == 1

    return check


@pytest.mark.parametrize(
    ("step", "line", "cause"),
    [
        ("- sya: help", 4, '"sya" is not a key here'),
        ("- say: help\n  expcet: help", 5, 'Did you mean "expect"?'),
        ("- say: help\n  says: help", 5, '"says"'),
        ("- say: help\n  expect:\n    intnet: help", 6, 'Did you mean "intent"?'),
        ("- say: help", 3, "checks nothing"),
        ("- say: help\n  expect:", 5, "is empty"),
        ("- say: help\n  expect: {}", 5, "checks nothing"),
        ("- say: help\n  expect: []", 5, "at least 1"),
        ("- say: help\n  expect: {says: '?!'}", 5, "holds no words"),
        ("- say: help\n  expect: {score: {}}", 5, "at least 1"),
        ("- say: help\n  expect: {nothing: no}", 5, "checks nothing"),
        ("- say: help\n  expect: {nothing: yes, says: help}", 5, "cannot both"),
        ("- say: help\n  expect: {slots: {dog: husky}}", 5, 'needs an "intent"'),
        ("- clap:\n  expect: {misheard: 0}", 5, "checks nothing"),
        ("- expect: nothing", 4, "done nothing yet"),
        ("- {}", 4, "does nothing and checks nothing"),
        ("- clap: no\n  expect: once more", 4, "does nothing"),
        ("- help", 4, 'write "say: "'),
        ("- say: help\n  clap: yes", 5, "one thing"),
        ("- say: help\n  say: stop", 5, "already on line 4"),
        ("- wait: 5", 4, 'write "silence: 5"'),
        ("- silence: -1", 4, "should be"),
        ("- silence: 1e9", 4, "at most 3600"),
        ("- silence: soon", 4, "not a number of seconds"),
        ("- silence: 5\n  interrupt: 1", 5, '"interrupt" needs'),
        ("- autoplay: words\n- clap:\n  interrupt: 1", 6, '"autoplay"'),
        ("- say: " + "help " * 200, 4, "limit of 500"),
        ("- say: help\n  voice: robot\n  expect: say", 5, "no voice 'robot'"),
        ("- say: help\n  voice: espeak:nonesuch\n  expect: say", 5, "cannot speak as"),
        ("- say: help\n  expect: {intent: hlep}", 5, 'Did you mean "help"?'),
        ("- expect: {state: doggone.trun}", 4, 'Did you mean "doggone.turn"?'),
        ("- expect: {score: {Mai: 9}}", 4, 'Did you mean "Mia"?'),
        ("- expect: {winner: Loe}", 4, 'Did you mean "Leo"?'),
        ("- clap:\n  expect: {intent: play, slots: {dgo: husky}}", 5, 'Did you mean "dog"?'),
        ("- clap:\n  expect: {intent: play, slots: {dog: huskie}}", 5, 'Did you mean "husky"?'),
        ("- say: play (pause long) husky\n  expect: husky", 4, '"(pause 1.2)"'),
        ("- say: help\n  manner: sing\n  expect: say", 5, "whisper"),
        ("- say: play $dog\n  expect: {intent: play}", 4, 'no "each" gives a value to $dog'),
        ("- say: help\n  manner: $how\n  expect: say", 4, 'no "each" gives a value to $how'),
        ("- say: $x\n  each: {x: yes, no}\n  expect: say", 5, "Put [ and ] round a list"),
        ("- say: help\n  meanwhile: {say: hello, voice: robot}\n  expect: say", 5, "no voice"),
        ("- clap:\n  manner: shout\n  expect: say", 5, '"manner" needs'),
        ("- say: play $dgo\n  each: dogs\n  expect: go", 4, 'Did you mean "dog"?'),
        ("- say: help\n  each: dogs\n  expect: say", 5, "$dog is never used"),
        ("- say: play $dog\n  each: {dog: doggs}\n  expect: go", 5, 'Did you mean "dogs"?'),
        ("- say: play $dog\n  each: dogs\n- expect: go", 5, "checks nothing here"),
        ("- say: help\n  pass_rate: 90%\n  expect: say", 5, "for a whole script"),
        ("- say: [help", 4, "cannot make sense"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_step(step, line, cause, refused):
    refused(f"{TOP}steps:\n{step}\n", line, cause)


@pytest.mark.parametrize(
    ("top", "line", "cause"),
    [
        ("seed: 1\ngmae: doggone", 2, "gmae"),
        ("seed: 1\ngame: chess", 2, 'no game "chess"'),
        ("game: doggone\nplayers: A, B, C, D, E", 2, "2 to 4 players"),
        ("game: doggone\nplayers: Mia\ncomputers: 0", 3, '"players", or change "computers"'),
        ("game: doggone\nplayers: Mia, mia", 2, "two players are called"),
        ("game: cadomino\nall_dominoes: yes", 2, '"all_dominoes" does not go with'),
        ("seed: x", 1, "whole number"),
        ("seed: 1\nroom: noisey", 2, 'Did you mean "noisy"?'),
        ("rooms:\n- quiet\n- distance: 50", 3, "at most 8"),
        ("voices:\n- man\n- robot", 3, "no voice"),
        ("seed: 1\npass_rate: 90", 2, "Write 90%."),
        ("pass_rate: 0%", 1, "above 0"),
        ("seeds: 5", 1, '"seeds: 1 to 5"'),
        ("seeds: 1 to 999999999", 1, "limit of 1,000 runs"),
        ("seed: 1\nroom: {response: nowhere.wav}", 2, "no such recording"),
        ("seed: 1\nroom: {background: .}", 2, "holds no recording"),
        ("room: {background_db: 10}", 1, 'needs a "background"'),
        ("voice: piper", 1, "not installed"),
        ("voice: man\nvoices: woman", 2, "same key"),
        ("settings:\n  timing: {nugde: 3}", 2, 'Did you mean "nudge"?'),
        ("settings:\n  set: nowhere.yaml", 2, "no such file"),
        ("seed: 1\nsettings:\n  voice: {name: nonesuch}", 2, "no voice called"),
        ("saves: nowhere.json", 1, "cannot be read"),
        ("saves: good.voice.yaml", 1, "not a saved game"),
        ("telepathy: yes\nformat: 2", 2, "only format 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_top(top, line, cause, refused):
    refused(f"{top}\n{STEPS}", line, cause)


@pytest.mark.parametrize("text", ["", "# Later.\n", "- say: help\n", TOP, "steps: []\n"])
def test_a_script_without_steps(text, refused):
    refused(text or " ", 1, "step")


@pytest.mark.parametrize(
    ("step", "cause", "fix"),
    [
        ("- clap: no", '"clap: no" does nothing.', "Remove it."),
        ("- recording: Mr. Fox.wav", "Mr. Fox.wav: there is no such recording.", "Check the path."),
    ],
)
def test_a_fault_has_its_cause_fix_and_location_apart(step, cause, fix, script):
    with pytest.raises(UserError) as refusal:
        checked_cases(Path(script(f"{STEPS}{step}\n")))
    assert (refusal.value.cause, refusal.value.fix) == (cause, fix)
    assert refusal.value.location == Location(Path("a.voice.yaml"), 4)


def test_faulty_settings_from_a_test_are_refused_in_plain_words():
    with pytest.raises(UserError) as refusal:
        loading.settings_for_tests({"volume": {"ceiling": 80}})
    assert refusal.value.cause == "settings: ceiling: 80 is too high."
    assert refusal.value.fix == "Write 80% or 0.8."


def tone(path, seconds=1):
    soundfile.write(path, 0.3 * np.sin(np.arange(16_000 * seconds) / 9), 16_000)


def cut_short(path):
    tone(path)
    os.truncate(path, path.stat().st_size // 2)


def huge(path):
    tone(path)
    os.truncate(path, files.MAX_MEGABYTES * 2**20 + 1)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("x.wav", lambda path: None, "no such recording"),
        ("x.wav", Path.touch, "is empty"),
        ("x.wav", lambda path: tone(path, 0), "is empty"),
        ("x.wav", cut_short, "truncated"),
        ("x.flac", cut_short, "truncated"),
        ("x.wav", lambda path: path.write_text("Dear diary, " * 50), "not audio"),
        ("x.wav", Path.mkdir, "not a file"),
        ("x.wav", os.mkfifo, "not a file"),
        ("x.wav", huge, "over 256 MB"),
        (
            "x.wav",
            lambda p: soundfile.write(p, np.zeros(files.MAX_MINUTES * 6001), 100),
            "60 minutes",
        ),
        ("x.wav", lambda p: soundfile.write(p, [np.nan] * 99, 8000, "FLOAT"), "not numbers"),
    ],
)
def test_a_faulty_recording(name, make, cause, refused, tmp_path):
    make(tmp_path / name)
    refused(f"{TOP}{STEPS}- recording: {name}\n", 6, f"{name}: ")
    refused(f"{TOP}{STEPS}- recording: {name}\n", 6, cause)


def test_too_many_steps(refused):
    refused("steps:\n" + "- clap\n" * (MAX_STEPS + 1), MAX_STEPS + 2, "limit")


def test_too_many_runs(refused):
    rooms = "".join(f"- seed: {seed}\n" for seed in range(MAX_RUNS + 1))
    refused(f"{STEPS}rooms:\n{rooms}", 4, "limit of 1,000 runs")


def test_too_large_a_file(script, command):
    status, _, err = command("test", script("#" * (MAX_MEGABYTES * 2**20 + 1)))
    assert (status, "a.voice.yaml: is larger than the limit" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.yaml"], "nowhere.yaml: there is no such file"),
        ([], "nothing to test"),
        (["a.voice.yaml", "--seed", "1"], "go with --explore"),
        (["--explore", "--game", "dogone"], 'Did you mean "doggone"?'),
        (["--set", "nowhere.yaml"], "nowhere.yaml: there is no such file"),
        (["empty"], "empty: holds no script"),
        (["a.voice.yaml", "--room", "cave"], 'no room "cave"'),
        (["a.voice.yaml", "--voice", "robot"], "no voice 'robot'"),
        (["a.voice.yaml", "--junit", "empty"], "empty: cannot be written"),
        (["a.voice.yaml", "--report", "a.voice.yaml"], "a.voice.yaml: cannot be written"),
        (["--junit", "a.voice.yaml", "a.voice.yaml"], "would replace"),
    ],
)
def test_faulty_arguments(arguments, cause, script, command):
    name = script(TOP + STEPS)
    Path("empty").mkdir()
    status, out, err = command("test", *arguments)
    assert (status, out, cause in err) == (2, "", True)
    assert Path(name).read_text() == TOP + STEPS
