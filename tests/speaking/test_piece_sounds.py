"""Every piece's sound, with the recordings and without, and a family's own."""

import functools
import subprocess

import numpy as np
import pytest

from tests.support.typed import Typed, usual_content
from voice_game.app.plugins import load_content
from voice_game.audio.files import write_wav
from voice_game.audio.loudness import LOUDNESS, loudness
from voice_game.audio.samples import SPEAKER_RATE, silence
from voice_game.benchmarks.toy.likeness import MOST_ALIKE, most_alike, sounds_by_game
from voice_game.core.turn import Delivery, PieceSound, Say
from voice_game.dialogue.content import COMPUTERS
from voice_game.dialogue.keepsakes import SURPRISES
from voice_game.settings.loading import load_settings
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.sounds import RECIPES, installed, piece_samples, synthesised
from voice_game.speaking.voices import espeak_voice

GAMES = dict(sounds_by_game(usual_content()))
EVERY = {sound for sounds in GAMES.values() for sound in sounds}
EVERY |= {PieceSound(f"surprise.{name}") for name in SURPRISES.values()}
RENDERINGS = [functools.cache(piece_samples), functools.cache(synthesised)]


def seconds(samples):
    return len(samples) / SPEAKER_RATE


def test_every_piece_has_a_recipe_and_every_noisy_animal_a_recording():
    assert {s.name for s in EVERY} == {f"{kind}.{n}" for kind in RECIPES for n in RECIPES[kind]}
    animals = GAMES["The noisy animals"][:24]
    assert [each.name for each in animals if installed.recording(each) is None] == []


@pytest.mark.parametrize("render", RENDERINGS)
def test_each_is_as_loud_as_speech_starts_softly_and_is_brief(render):
    for sound in EVERY:
        samples, kind = render(sound), sound.name.partition(".")[0]
        assert abs(20 * np.log10(loudness(samples) / LOUDNESS)) < 2, sound
        assert np.abs(samples).max() < 0.96, sound
        assert np.abs(samples[: SPEAKER_RATE // 200]).max() < 0.07, sound
        assert seconds(samples) < {"dog": 0.5, "bone": 0.5, "surprise": 5}.get(kind, 1.85), sound


@pytest.mark.parametrize("render", RENDERINGS)
@pytest.mark.parametrize("game", GAMES)
def test_no_two_in_a_game_are_alike(game, render):
    likeness, *pair = most_alike({sound.name: render(sound) for sound in GAMES[game]})
    assert likeness < MOST_ALIKE, pair


@pytest.mark.parametrize(
    ("kind", "count"), [("animal", 24), ("present", 24), ("dog", 4), ("bone", 5)]
)
def test_nor_are_a_familys_own_pieces(kind, count):
    sounds = {str(n): synthesised(PieceSound(f"{kind}.ours", place=n)) for n in range(count)}
    likeness, *pair = most_alike(sounds)
    assert likeness < MOST_ALIKE, pair


def test_the_measure_finds_a_sound_that_is_only_later_and_a_little_higher():
    lion = synthesised(PieceSound("animal.lion"))
    again = np.concatenate((silence(0.2, SPEAKER_RATE), np.delete(lion, np.s_[::30])))
    assert most_alike({"one": lion, "other": again})[0] > MOST_ALIKE


@pytest.mark.parametrize("damaged", [False, True])
def test_recordings_that_are_missing_or_damaged_give_way(monkeypatch, tmp_path, damaged):
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    for file in ("tuxpaint/stamps/animals/birds/owl.ogg", "sounds/sf2/FluidR3_GS.sf2") * damaged:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_bytes(b"RIFF smpl shdr")
    for sound in map(PieceSound, ("animal.owl", "dog.spotted dog")):
        assert np.array_equal(piece_samples(sound), synthesised(sound))


def test_the_volume_applies_to_sounds_too():
    (chunk,) = Renderer(espeak_voice()).chunks(PieceSound("animal.lion"), Delivery(volume=0.3))
    assert 0.05 < np.abs(chunk).max() < 0.3


def test_each_robot_has_a_voice_of_its_own():
    renderer = Renderer(espeak_voice())
    said = (next(renderer.chunks(Say("Hello.", who), Delivery())) for who in (None, *COMPUTERS))
    assert len({samples.tobytes() for samples in said}) == 1 + len(COMPUTERS)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It holds a phone's recording of a dog, with fumbling before and after."""
    (tmp_path / "config.yaml").write_text("players: Mia, Leo")
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(tmp_path / "config.yaml"))
    (folder := tmp_path / "sounds").mkdir()
    room = np.random.default_rng(0).normal(0, 0.002, 4 * SPEAKER_RATE).astype("f")
    bark = synthesised(PieceSound("animal.duck")) / 4
    write_wav(tmp_path / "raw.wav", np.concatenate((room, bark, room)), SPEAKER_RATE)
    ffmpeg = ["ffmpeg", "-v", "error", "-i", tmp_path / "raw.wav", folder / "Our Spotty (2).m4a"]
    subprocess.run(ffmpeg, check=True)
    return folder


def test_a_familys_file_is_cut_to_the_bark_and_played_for_its_piece(folder):
    talk = Typed(content=load_content(load_settings()))
    talk.say("what does the spotted dog sound like")
    (sound,) = (part for part in talk.turn.speech if isinstance(part, PieceSound))
    samples, bark = piece_samples(sound), synthesised(PieceSound("animal.duck"))
    assert seconds(samples) < seconds(bark) + 0.1
    assert most_alike({"played": samples, "recorded": bark})[0] > 0.95
    sound.file.unlink()
    assert np.array_equal(piece_samples(sound), piece_samples(PieceSound(sound.name)))


def test_each_bad_file_is_named_and_skipped(folder):
    (folder / "poodle.mp3").write_text("not a sound")
    (folder / "bulldog.wav").mkdir()
    (folder / ".DS_Store").touch()
    write_wav(folder / "husky.wav", silence(1))
    write_wav(folder / "lion.wav", silence(61))
    for name in ("elefant.wav", "owl and pig.wav", "spotted_dog.wav", "Zebra's noise.WAV"):
        (folder / name).write_bytes((folder.parent / "raw.wav").read_bytes())
    content = load_content(load_settings())
    assert {*content.own_sounds} == {"spotted dog", "zebra"}
    reasons = {
        "bulldog.wav": "not a file",
        "elefant.wav": "like elephant.wav",
        "husky.wav": "silent",
        "lion.wav": "over 60 seconds",
        "owl and pig.wav": "the owl and the pig",
        "poodle.mp3": "not audio",
        "spotted_dog.wav": "sound already",
    }
    for (name, reason), fault in zip(reasons.items(), content.sound_faults, strict=True):
        assert name in str(fault)
        assert reason in str(fault)
