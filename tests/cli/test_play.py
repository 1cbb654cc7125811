"""The `play` command as an outside program meets it."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "voice_game"]
DOGGONE = ["--game", "doggone", "--players", "Mia,Leo", "--seed", "3"]


def play(*flags, lines=b"", **environment):
    return subprocess.run(
        [*COMMAND, "play", "--text", *flags],
        input=lines,
        capture_output=True,
        env=os.environ | environment,
    )


def events(run, kind=None):
    assert (run.returncode, run.stderr) == (0, b"")
    parsed = map(json.loads, run.stdout.splitlines())
    return [event for event in parsed if kind in (None, event["event"])]


def test_one_prompt_follows_every_line_whatever_it_holds():
    lines = b"\xef\xbb\xbfscore\r\n\nblah\n\xff\xfe\x00\n   \nstop\n\nhelp\nLet's play!"
    run = play(*DOGGONE, "--json", lines=lines)
    assert len(events(run, "prompt")) == 1 + 9
    assert events(run, "heard")[0] == {
        "event": "heard", "text": "score", "intent": "score", "slots": {}, "sure": True
    }  # fmt: skip
    assert events(run)[-1] == events(run, "prompt")[0]


def test_end_of_input_saves_and_resume_goes_on():
    move = events(play(*DOGGONE, "--json"), "prompt")[0]["choices"][0]
    first = play(*DOGGONE, "--json", lines=move.encode())
    again = play("--resume", "--json")
    expected = events(first, "table")[-1] | {"change": "resume", "player": None}
    assert events(again, "table") == [expected]
    assert events(again)[-1] == events(first)[-1]


def test_the_same_seed_and_input_give_the_same_game_in_any_process(tmp_path):
    flags = ["--game", "cadomino", "--players", "Mia", "--seed", "5", "--json"]
    one, other = (
        play(*flags, lines=b"\n" * 6, PYTHONHASHSEED=n, VOICE_GAME_STATE_DIR=str(tmp_path / n))
        for n in "12"
    )
    assert one.stdout == other.stdout
    assert len(events(one, "table")) > 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--game chess", "Choose from cadomino"),
        ("--game cadomino --all-dominoes", "--all-dominoes does not go with cadomino"),
        ("--game doggone-challenge --all-dominoes", "does not go with doggone-challenge"),
        ("--game doggone --race", "--race does not go with doggone"),
        ("--players A,B,C,D,E,F,G", "1 to 6 players"),
        ("--game doggone --players A,B,C --computers 2", "2 to 4 players"),
        ("--game doggone --players A --computers 0", "2 to 4 players"),
        ("--computers -1", "negative"),
        ("--players Mia,mia", "two players are called"),
        ("--resume --game doggone", "--resume"),
        ("--record here", "--text"),
    ],
)
def test_flags_that_do_not_go_together_get_one_plain_line(flags, cause):
    run = play(*flags.split())
    assert (run.returncode, run.stdout) == (2, b"")
    (message,) = run.stderr.decode().splitlines()
    assert cause in message


def test_an_endless_line_is_refused_and_the_game_is_kept():
    run = play(*DOGGONE, lines=b"a" * 5_000_000)
    assert run.returncode == 2
    assert b"longer than 2000 bytes" in run.stderr
    assert events(play("--resume", "--json"), "table")[0]["change"] == "resume"


def test_the_transcript_shows_the_position_and_any_name_in_any_locale():
    flags = ["--game", "doggone", "--players", "Zoë,[bold]"]
    run = play(*flags, PYTHONIOENCODING="ascii")
    assert run.returncode == 0
    assert b"Speaker  Zo\\xeb" in run.stdout
    assert any(b"| " in line and b"[bold]" in line for line in run.stdout.splitlines())


def test_typed_play_needs_no_audio_library():
    run = play(*DOGGONE, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert "transitions" in imported
    assert not imported & {"vosk", "sounddevice", "pyttsx3", "numpy", "pocketsphinx"}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_at_a_terminal_timers_run_and_a_signal_ends_it_cleanly(ending, tmp_path):
    (tmp_path / "config.yaml").write_text("timing: {nudge: 0.05}")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "play", "--text", *DOGGONE],
        stdin=theirs,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"VOICE_GAME_CONFIG": str(tmp_path / "config.yaml")},
    ) as game:
        assert any(b"Take your time" in line for line in game.stdout)
        game.send_signal(ending)
        assert (game.wait(60), game.stderr.read()) == (0, b"")
    os.close(ours)
    os.close(theirs)
