"""`voice-game test`: its progress, its failures, and the files that it writes."""

import base64
import io
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile

from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE
from voice_game.simulation.voices import synthetic_voice

PASSES = "steps:\n- expect: How many players\n"
FAILS = """
    name: "<script>alert(1)</script> & \\e[2J $title"
    steps:
      - say: three
        expect:
          intent: number
          slots: {number: 2}
          says: <img src=x onerror=alert(2)>
      - say: this step is never reached
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]


def test_a_failure_shows_its_line_what_was_expected_and_heard_and_the_transcript(script, command):
    status, out, _ = command("test", script(FAILS), script(PASSES, "b.voice.yaml"))
    assert status == 1
    assert re.search(r"\[1/2\] a.voice.yaml \[\w+\] FAILED", out)
    assert re.search(r"\[2/2\] b.voice.yaml \[\w+\] passed", out)
    assert re.search(r"(?s)Speaker +How many players\?.*Player +three.*\na.voice.yaml:5: ", out)
    assert "Line:     intent: number\n  Expected: the intent number {number: 2}\n" in out
    assert 'Heard:    "three" as number {number: 3}' in out
    assert re.search(r'Why: +\d+ dB above the room: after the \w+ opinion it is \d+% "three"', out)
    assert "never reached" not in out
    assert "\x1b" not in out
    assert out.endswith("1 passed, 1 failed\n")
    [page], [audio] = (re.findall(rf"{label}: +(.*)", out) for label in ("Report", "Audio"))
    assert "Failed" in Page(page).text
    assert read_audio(Path(audio)).any()


def test_junit_xml(script, command):
    command("test", script(FAILS), script(PASSES, "b.voice.yaml"), "--junit", "new/results.xml")
    suite = ElementTree.parse("new/results.xml").find("testsuite")
    failed, passed = suite.findall("testcase")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert (failed.get("file"), failed.get("line")) == ("a.voice.yaml", "5")
    assert failed.get("name").startswith("<script>alert(1)</script> & \\x1b")
    assert "number: 2" in failed.find("failure").get("message")
    assert passed.find("failure") is None


def test_the_page_holds_its_own_audio_and_its_text_stays_text(script, command):
    command("test", script(FAILS), "--voice", "man", "--report", "out")
    page = Page("out/a-man.html")
    assert "<script>alert(1)</script> & \\x1b[2J $title" in page.text
    assert "<img src=x onerror=alert(2)>" in page.text
    assert (len(page.all("script")), page.all("img")) == (1, [])
    links = [each[key] for _, each in page.elements for key in ("src", "href") if key in each]
    assert all(link.startswith(("data:", "#")) for link in links)

    flac = base64.b64decode(page.all("audio")[0]["src"].partition(",")[2])
    audio = read_audio(Path("out/a-man.wav"))
    assert np.allclose(soundfile.read(io.BytesIO(flac))[0], audio, atol=1e-4)
    for button in page.all("button"):
        start = round(float(button["value"]) * RATE)
        assert np.abs(audio[start : start + RATE]).max() > 0.01


def test_a_run_gives_the_same_samples_in_another_process(script, command):
    name = script("room: {snr_db: 10, echo_db: 6}\nsteps:\n- say: two\n  expect: {not_says: wins}")
    arguments = ["test", name, "--voice", "slt", "--report"]
    assert command(*arguments, "here").status == 0
    subprocess.run([sys.executable, "-m", "voice_game", *arguments, "there"], check=True)
    [here], [there] = (Path(folder).glob("*.wav") for folder in ("here", "there"))
    assert here.read_bytes() == there.read_bytes()


def test_folders_are_searched_and_scripts_of_one_name_keep_their_own_reports(script, command):
    for folder in ("x", "y"):
        Path(folder).mkdir()
        script(PASSES, f"{folder}/a.voice.yaml")
    script("not: a script", "x/other.yaml")
    status, out, _ = command("test", ".", "--report", "out")
    assert (status, out.endswith("2 passed, 0 failed\n")) == (0, True)
    assert len(list(Path("out").glob("a-*.html"))) == 2


def test_a_recording_is_found_beside_its_script(script, command):
    Path("deep").mkdir()
    spoken = resample(synthetic_voice("slt").say("two players"), RATE, 44_100)
    soundfile.write("deep/two.flac", np.stack([spoken, spoken], axis=1), 44_100)
    steps = "steps:\n- recording: two.flac\n  expect: {intent: number, slots: {number: 2}}"
    assert command("test", script(steps, "deep/a.voice.yaml")).status == 0


def test_autoplay_fails_when_it_cannot_get_on(script, command):
    status, out, _ = command("test", script("asleep: yes\nsteps:\n- autoplay: claps"))
    assert (status, "a.voice.yaml:3: " in out, "made no move, in asleep" in out) == (1, True, True)


@pytest.mark.parametrize(
    ("moment", "found"), [("60", "already finished"), ("goodbye", "never said that")]
)
def test_an_interruption_that_cannot_happen_fails(moment, found, script, command):
    status, out, _ = command("test", script(f"{PASSES}- say: two\n  interrupt: {moment}"))
    assert (status, "a.voice.yaml:4: " in out, found in out) == (1, True, True)


def test_misheard_names_the_phrases_and_forgives_a_stammer_that_was_understood(script, command):
    steps = """
        game: cadomino
        players: Mia, Leo
        voice: rms
        room: {snr_db: 30, gate_db: 10}
        steps:
        - say: found it (pause 2.5) found it, deer
          expect: {misheard: 0, says: Who found it}
        - say: Leo
          manner: whisper
          expect: {misheard: 0}
    """
    _, out, _ = command("test", script(steps))
    assert "a.voice.yaml:10: " in out
    assert '1 misheard: "Leo" (ignored)' in out
    assert "no sound stood out from the room" in out
