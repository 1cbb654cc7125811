"""`voice-game hear` and `voice-game bench hearing MANIFEST`."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from voice_game.audio.files import write_wav
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.core.errors import UserError
from voice_game.simulation.room import Room
from voice_game.simulation.talkers import speak

HEADER = "file\tkind\tspeaker\tage\ttext\n"


def voice_game(folder, *arguments):
    command = [sys.executable, "-m", "voice_game", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_hear_prints_an_event_for_each_utterance_of_each_file(tmp_path):
    call = speak("Found it, deer!", "man")
    two = np.concatenate((speak("The deer is with the crab", "rms"), silence(3), call))
    write_wav(tmp_path / "two.wav", two)
    soundfile.write(tmp_path / "a b.flac", np.stack(2 * [resample(call, RATE, 44100)], 1), 44100)
    result = voice_game(tmp_path, "hear", "--at", "cadomino", "./two.wav", "a b.flac")
    talk, first, second = map(json.loads, result.stdout.splitlines())
    assert (talk["intent"], talk["file"]) == (None, "./two.wav")
    assert first | {"file": "a b.flac"} == second
    assert second == {
        "event": "heard",
        "text": "found it deer",
        "intent": "found",
        "slots": {"animal": "deer"},
        "sure": True,
        "file": "a b.flac",
    }
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("moment", "message"), [("chess", "Choose from player-count"), ("asleep", "not audio")]
)
def test_hear_refuses_bad_input_plainly(tmp_path, moment, message):
    (tmp_path / "notes.wav").write_text("hello")
    result = voice_game(tmp_path, "hear", "--at", moment, "notes.wav")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_the_benchmark_scores_a_folder_against_its_labels(tmp_path):
    rows = [
        ("two", "word", "6", "two"),
        ("no", "word", "7", "no"),
        ("yes", "word", "7", "yes"),
        ("five", "word", "6", "three"),
        ("four", "chatter", "adult", ""),
    ]
    for said, *_ in rows:
        write_wav(tmp_path / f"{said}.wav", speak(said, "rms"))
    lines = (f"{said}.wav\t{kind}\tsomebody\t{age}\t{text}\n" for said, kind, age, text in rows)
    (tmp_path / "manifest.tsv").write_text(HEADER + "".join(lines))
    result = voice_game(tmp_path, "bench", "hearing", "manifest.tsv", "--json")
    figures = {figure["name"]: figure for figure in json.loads(result.stdout)["figures"]}
    right = figures["Children's words: right, counting a check"]
    assert (right["value"], right["baseline"], right["met"]) == (75, 75, False)
    assert figures["Children's words: wrong, with no check"]["value"] == 25
    assert figures["Moves or wakings, each just after a question"]["value"] > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: no line names the columns file, kind"),
        (HEADER.replace("age", "ages"), ':1: "ages" is not a column here. Did you mean "age"'),
        (HEADER, "lists no recordings"),
        (HEADER + "a.wav\tsong\t\t\tla\n", ':2: the kind is "song"'),
        (HEADER + "a.wav\tword\n", ":2: a word needs its text"),
        (HEADER + "manifest.tsv\tword\tMia\tyoung\tno\n", ':2: "young" is not an age'),
        (HEADER + 'a.wav\tword\t"Mia\nb.wav\tword\n', ":2: a cell here runs over several lines"),
        (HEADER + "\ngone.wav\tnoise\n", ':3: there is no recording "gone.wav"'),
    ],
)
def test_a_bad_manifest_gives_the_line_and_the_cause(tmp_path, text, message):
    (tmp_path / "manifest.tsv").write_text(text)
    with pytest.raises(UserError, match=message):
        read_manifest(tmp_path)


def test_no_speaker_is_on_both_sides_of_the_split(tmp_path):
    (tmp_path / "a.wav").touch()
    rows = (f"a.wav\tword\tspeaker{n % 50}\t6\tspeaker{n % 50}\r\n" for n in range(200))
    (tmp_path / "manifest.tsv").write_text(HEADER + "".join(rows), "utf-8-sig")
    scored = [recording.text for recording in held_out(read_manifest(tmp_path))]
    assert 20 < len(scored) < 80
    assert {scored.count(speaker) for speaker in scored} == {4}


CLEAN = HEADER + "a.wav\tword\tZo\u00eb\t5\ttwo\na.wav\tword\tDad\t40\tyes\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("age", "Age (years) ").replace("word", "Word").encode(),
        CLEAN.replace("\t5", "\t5.5").replace("40", "adult").encode(),
        CLEAN.replace("\t5", "\t5\u00bd years").encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        re.sub(r"[^\t\n]+", r'"\g<0>"', CLEAN).encode(),
        ("Our recordings\n\n" + CLEAN.replace("\t", ", ")).encode(),
        CLEAN.replace("\t5", "\t5,5").replace("\t", ";").replace("a.wav", ".\\a.wav").encode(),
    ],
)
def test_a_manifest_reads_the_same_however_it_was_typed_and_saved(tmp_path, data):
    (tmp_path / "a.wav").touch()
    (tmp_path / "manifest.tsv").write_text(CLEAN, "utf-8")
    (tmp_path / "typed.tsv").write_bytes(data)
    clean = read_manifest(tmp_path)
    assert [each.by_child for each in clean] == [True, False]
    assert read_manifest(tmp_path / "typed.tsv") == clean


def test_explain_adds_the_level_the_alternatives_and_the_reason(tmp_path, command):
    def explained(name, samples):
        write_wav(tmp_path / name, samples)
        out = command("hear", "--explain", "--at", "cadomino", tmp_path / name).out
        return json.loads(out.splitlines()[-1])

    call = np.concatenate((silence(5), speak("Found it, deer!", "rms"), silence(1)))
    near, far = (explained("a.wav", Room(snr_db=snr).hear(call)) for snr in (40, 20))
    assert near["level_db"] - far["level_db"] == pytest.approx(20, abs=3)
    assert (near["intent"], near["start"]) == ("found", pytest.approx(5, abs=0.1))
    best = {"text": "found it deer", "score": 0, "intent": "found", "slots": near["slots"]}
    assert near["alternatives"][0] == best | {"opinion": "first"}
    talk = explained("b.wav", speak("The weather is awful", "rms"))
    scores = [each["score"] for each in talk["alternatives"] if each["opinion"] == "first"]
    assert (len(scores) > 1, scores) == (True, sorted(scores, reverse=True))
    assert re.search(r'(9\d|100)% "found it deer"', near["reason"])
    assert talk["intent"] is None
    assert re.search(r"([5-9]\d|100)% talk", talk["reason"])
    assert explained("c.wav", silence(1))["event"] == "dropped"
