import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from voice_game.app.voice import open_renderer, open_voice
from voice_game.audio.loudness import trimmed
from voice_game.benchmarks.voices import misheard_names
from voice_game.core.errors import UserError
from voice_game.settings.schema import Settings
from voice_game.simulation.reply import contains
from voice_game.speaking import espeak
from voice_game.speaking.espeak import DEFAULT_VOICE
from voice_game.speaking.piper import PiperVoice
from voice_game.speaking.text import breaths, sentences, speakable
from voice_game.speaking.voices import FallbackVoice, espeak_voice


def test_each_piece_is_recognised_among_its_kind(voice, vosk_model):
    assert misheard_names(voice, vosk_model, among_kind=True) == {}


def test_the_same_words_always_give_the_same_sound_from_any_thread(voice):
    texts = ["Owl and pig.", "Who found it?"]
    expected = [voice.render(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        again = list(pool.map(voice.render, texts * 3))
    assert all(map(np.array_equal, again, expected * 3))


def test_speed_changes_the_length(voice):
    slow, usual, fast = (
        len(trimmed(voice.render("Start at the tiger.", speed))) for speed in (0.7, 1, 1.4)
    )
    assert slow > 1.15 * usual > 1.15**2 * fast


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("<break>", "break"),
        ('<break time="9s"/>', "break time= 9s"),
        ("[[h@l'oU]]", "h@l'oU"),
        ("\uff3b\uff3bh@l'oU\uff3d\uff3d", "h@l'oU"),
        ("\x0180S Mia", "80S Mia"),
        ("{dog}", "dog"),
        ("(a|b)", "a b"),
        ("Mi\0a", "Mi a"),
        ("Zo\udceb", "Zo"),
    ],
    ids=ascii,
)
def test_a_name_is_read_as_words_and_commands_nothing(voice, name, read_as):
    assert np.array_equal(voice.render(f"{name} wins."), voice.render(f"{read_as} wins."))


@pytest.mark.parametrize(
    "name", ["Siobhán", "小雨", "Оля", "\N{DOG FACE}", "../x", "-w x", "9" * 40]
)
def test_any_name_makes_a_sound(voice, name):
    assert trimmed(voice.render(name)).size


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("Nguyễn", "Nguyen"),
        ("Nguye\u0302\u0303n", "Nguyen"),
        ("Ṣadé", "Sadé"),
        ("D\u02bcArcy", "D'Arcy"),
    ],
    ids=ascii,
)
def test_a_letter_that_would_be_spelled_is_said_plain(voice, name, read_as):
    assert np.array_equal(voice.render(f"{name} wins."), voice.render(f"{read_as} wins."))


def test_a_script_finds_a_name_that_lost_its_accents():
    assert contains(sentences("Nguyễn wins."), "Nguyễn wins")


def test_accents_that_the_voice_knows_are_kept():
    names = "José, Zoë, Siobhán, Łukasz, Çağla, Guðrún, Phương"
    assert speakable(names) == names


@pytest.mark.parametrize("text", ["", " ", "...", "[]"])
def test_no_words_make_no_sound(voice, text):
    assert voice.render(text).size == 0


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("Owl, pig and crab.", ["Owl, pig and crab."]),
        ("Mia has one, Leo has two, Ava has none.", ["Mia has one, Leo has two,", "Ava has none."]),
        ("Say the other animal in that pair now.", ["Say the other animal in that", "pair now."]),
        ("x" * 40, ["x" * 30, "x" * 10]),
    ],
)
def test_a_long_sentence_is_cut_into_breaths_with_no_word_lost(text, runs):
    assert breaths(text, 30) == runs


def test_espeak_voices_go_by_their_language_and_variant():
    names = ["en-us", "en-gb", "en-GB+f3", "en-gb-scotland"]
    assert len({espeak_voice(name).render("Water.").tobytes() for name in names}) == len(names)


@pytest.mark.parametrize("name", ["nobody", "../x", "en\0"])
def test_an_unknown_espeak_voice_is_refused(name):
    with pytest.raises(UserError, match="has no voice called"):
        espeak_voice(name)


def test_speech_goes_on_after_the_helper_process_dies():
    voice = espeak_voice()
    before = voice.render("Owl and pig.")
    os.killpg(espeak._helper._process.pid, signal.SIGKILL)
    assert np.array_equal(voice.render("Owl and pig."), before)


def test_a_missing_espeak_gives_the_line_that_installs_it(tmp_path):
    for library in ("libespeak-ng.so.1", "libespeak.so.1"):
        (tmp_path / library).touch()  # Found first, and cannot be loaded.
    result = subprocess.run(
        [sys.executable, "-m", "voice_game", "demo"],
        env={**os.environ, "LD_LIBRARY_PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2
    (message,) = result.stderr.splitlines()
    assert "sudo apt install espeak-ng" in message


def test_a_damaged_piper_voice_is_refused(tmp_path):
    (tmp_path / "voice.onnx").write_bytes(b"not a voice")
    with pytest.raises(UserError, match="models download piper"):
        PiperVoice(tmp_path / "voice.onnx")


def test_the_spare_voice_says_what_the_preferred_one_cannot():
    class Broken:
        name = "broken"

        def render(self, text, speed=1.0):
            raise MemoryError

    said = FallbackVoice(Broken(), espeak_voice).render("Well done!")
    assert np.array_equal(said, espeak_voice().render("Well done!"))


def test_settings_choose_piper(piper_voice):
    settings = Settings(voice={"engine": "piper", "name": str(piper_voice)})
    assert open_renderer(settings).voice.name == "en_US-ljspeech-medium"


@pytest.mark.parametrize("engine", ["piper", "espeak"])
def test_a_voice_that_is_not_there_gives_way_to_the_default_with_the_reason(engine, caplog):
    settings = Settings(voice={"engine": engine, "name": "nobody"})
    assert open_renderer(settings).voice.name == DEFAULT_VOICE
    assert "'nobody'" in caplog.text
    with pytest.raises(UserError, match="'nobody'"):
        open_voice(settings)
