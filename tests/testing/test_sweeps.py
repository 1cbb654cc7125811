"""Sweeps, pass rates, a family's set, and runs that are spread over the cores."""

import re
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from voice_game.audio.files import write_wav
from voice_game.simulation.talkers import speak
from voice_game.testing import VOICES
from voice_game.testing.checking import checked_cases

CLIPS = """
    voice: rms
    {rate}
    steps:
      - recording: $word.wav
        each: {{word: [1, 2, 3, 4]}}
        expect: {{intent: number, slots: {{number: $word}}}}
      - say: two
        expect: Pick a name
"""


@pytest.fixture
def clips(script):
    """The second is mislabelled, and the third is no number."""
    for label, said in enumerate(("one", "five", "we need some milk and bread", "four"), 1):
        write_wav(Path(f"{label}.wav"), speak(said, "rms"))
    return lambda rate="": script(CLIPS.format(rate=rate))


def test_a_step_goes_on_past_a_miss_and_gives_the_tables(clips, command):
    status, out, _ = command("test", clips())
    assert status == 1
    assert re.search(r"All +4 +2 \(50%\) +0 \(0%\) +1 \(25%\) +1 \(25%\)\n", out)
    assert re.search(r"Said +Taken for +Times +Unchecked\n2 +5 +1 +1\n", out)
    assert re.findall(r"line 6: for (\d)", out) == ["2", "3"]
    assert "FAILED: 2 of 4 cases" in out


@pytest.mark.parametrize(("rate", "failures"), [("50%", 0), ("0.51", 1)])
def test_a_pass_rate_decides_the_status_and_the_junit(rate, failures, clips, command):
    status, out, _ = command("test", clips(f"pass_rate: {rate}"), "--junit", "a.xml")
    suite = ElementTree.parse("a.xml").find("testsuite")
    assert (status, suite.get("tests"), suite.get("failures")) == (failures, "1", str(failures))
    assert out.endswith(f"{1 - failures} passed, {failures} failed\n")


@pytest.mark.parametrize(("rate", "status"), [("66%", 0), ("67%", 1)])
def test_a_pass_rate_is_a_share_of_the_runs(rate, status, script, command):
    top = f"pass_rate: {rate}\neach: {{word: [hello, players, goodbye]}}\n"
    assert command("test", script(top + "steps: [expect: $word]")).status == status


def test_a_failure_outside_the_sweep_loses_the_whole_run(clips, script, command):
    text = Path(clips("pass_rate: 10%")).read_text().replace("Pick a name", "goodbye")
    status, out, _ = command("test", script(text))
    assert (status, "0 of 4 cases" in out) == (1, True)


def test_every_voice_seed_and_piece_makes_a_run(script):
    text = "voices: all\nseeds: 3 to 4\neach: dogs\nsteps: [{say: $dog, expect: {not_says: $dog}}]"
    cases = checked_cases(Path(script(text)))
    assert len({case.variant for case in cases}) == len(VOICES) * 2 * 4
    [[last]] = cases[-1].steps
    assert (cases[-1].variant, last.step.expect.not_says) == ("girl, seed 4, bulldog", ("bulldog",))


def test_without_each_a_dollar_sign_is_only_text(script):
    [case] = checked_cases(Path(script("steps: [{say: it costs $lots, expect: nothing}]")))
    assert case.steps[0][0].step.say == "it costs $lots"


def test_runs_over_several_processes_give_the_same_samples_in_the_same_order(script, command):
    name = script("seeds: 1 to 3\nroom: quiet\nsteps: [{say: two, expect: Pick a name}]")
    outs = [command("test", name, "--jobs", n, "--report", n).out for n in (1, 2)]
    assert [re.findall(r"seed (\d)\] passed", out) for out in outs] == [["1", "2", "3"]] * 2
    alone, spread = ([wav.read_bytes() for wav in sorted(Path(n).glob("*.wav"))] for n in "12")
    assert (len(set(alone)), alone) == (3, spread)


def test_a_familys_set_is_proved_with_no_script(script, command):
    name = script("dogs: [beagle, collie, boxer, {name: terrier, also: little dog}]", "set.yaml")
    status, out, _ = command("test", "--set", name, "--voice", "rms", "--voice", "kal")
    assert (status, "dogs passed: 10 of 10 cases" in out, "animals" in out) == (0, True, False)


def test_one_name_that_is_never_heard_fails_a_set_whatever_the_rate(script, command):
    animals = (
        "tiger, crab, deer, caterpillar, owl, fish, zebra, goat, lion, ladybug, horse, snail, "
        "elephant, monkey, kangaroo, dinosaur, penguin, rabbit, squirrel, chicken, octopus, "
        "crocodile, bear, bare"
    )
    name = script(f"animals: {animals}", "set.yaml")
    status, out, _ = command("test", "--set", name, "--voice", "slt")
    assert status == 1
    assert re.search(r"\(9\d.\d%\), where 90% are needed. Missed more often than not: b", out)


def test_a_pause_can_be_swept_and_one_value_is_a_list(script):
    text = "steps: [{say: no (pause $time) yes, each: {time: [2]}, expect: go}]"
    [case] = checked_cases(Path(script(text)))
    assert case.steps[0][0].step.say == "no (pause 2) yes"


@pytest.mark.parametrize("ending", ["reader leaves", signal.SIGTERM, signal.SIGINT])
def test_no_worker_outlives_the_command(ending, script):
    name = script("seeds: 1 to 200\nsteps: [{say: two, expect: Pick a name}]")
    command = [sys.executable, "-m", "voice_game", "test", name, "--jobs", "2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert b"passed" in run.stdout.readline()
        run.stdout.close() if ending == "reader leaves" else run.send_signal(ending)
        assert b"Traceback" not in run.stderr.read()  # It ends once every worker has let go of it.


def test_a_swept_name_that_the_set_lacks_is_a_miss(script, command):
    steps = "steps: [{say: found it $a, each: {a: [crab, unicorn]}, expect: {misheard: 0}}]"
    status, out, _ = command("test", script(f"game: cadomino\nplayers: Mia, Leo\n{steps}"))
    assert (status, "1 of 2 cases" in out) == (1, True)
