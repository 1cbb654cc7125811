"""`voice-game learn`, `forget` and `hear --player`, and the files that they keep."""

import json
import shutil
import stat
from pathlib import Path

import numpy as np
import pytest

from tests.support.typed import Typed, usual_content
from voice_game.audio.files import write_wav
from voice_game.audio.samples import RATE, silence
from voice_game.core.events import Attempt, Notice, Talk
from voice_game.core.learnt import OWN_NAME, Example
from voice_game.core.players import new_id
from voice_game.dialogue.seating import known_players
from voice_game.simulation.talkers import speak
from voice_game.storage.checked_file import seal
from voice_game.storage.paths import state_dir
from voice_game.storage.saves import FamilyFiles, open_saves

OLD_FOLDERS = Path(__file__).parents[1] / "saves" / "folders-1"


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    sounds = {f"woof{n}": speak(f"woof woof{end}", "child") for n, end in enumerate(".!?,")}
    sounds["silence"] = silence(1)
    sounds["noise"] = np.random.default_rng(0).normal(0, 0.1, RATE).astype("f")
    sounds["story"] = speak("Once upon a time there was a poodle who lived by the sea", "child")
    for name, samples in sounds.items():
        write_wav(folder / f"{name}.wav", samples)
    return {name: folder / f"{name}.wav" for name in sounds}


@pytest.fixture
def learn(command, clips):
    def learn(player="Mia", word="poodle", names=("woof0", "woof1", "woof2")):
        return command("learn", "--player", player, "--word", word, *map(clips.get, names))

    return learn


def voices():
    return FamilyFiles(state_dir()).family.voices


def everything_kept():
    return {path: path.read_bytes() for path in state_dir().rglob("*") if path.is_file()}


def traces_of(name):
    marks = (new_id(name).encode(), name.encode(), json.dumps(name).encode())
    return [
        p.name for p, data in everything_kept().items() if any(m in data + bytes(p) for m in marks)
    ]


def test_what_is_learnt_counts_for_that_player_until_she_is_forgotten(command, learn, clips):
    def heard(*flags):
        result = command("hear", "--at", "doggone", *flags, clips["woof3"])
        events = map(json.loads, result.out.splitlines())
        return [each["slots"] for each in events if each["intent"] == "play" and each["sure"]]

    assert learn(names=["woof0"]).out == 'Mia has 1 example of "poodle". It works best with 3.\n'
    assert learn("MIA", "Poodle!", ["woof1", "woof2"]).out == 'MIA has 3 examples of "Poodle!".\n'
    assert heard("--player", "mia") == [{"dog": "poodle"}]
    assert heard() == heard("--player", "Leo") == []
    assert command("forget", "--player", "mia").status == 0
    assert heard("--player", "Mia") == []


def test_only_this_user_can_read_a_voice(learn):
    learn()
    folder = state_dir() / "voices"
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


@pytest.mark.parametrize(
    ("word", "kept"),
    [
        ("Let’s play", "let's play"),  # noqa: RUF001
        ("crunchy", "crunchy"),
        ("zoë", OWN_NAME),
        ("six", "six"),
        ("spotty", "spotted dog"),
    ],
)
def test_pieces_commands_and_her_name_can_be_taught(learn, word, kept):
    assert learn("Zoë", word).status == 0
    assert [*voices()[new_id("Zoë")]] == [kept]


@pytest.mark.parametrize(
    ("word", "name", "reason"),
    [
        ("poodle", "silence", "silence.wav is silent"),
        ("poodle", "noise", "noise.wav holds noise, but no voice"),
        ("poodle", "story", "story.wav holds more than one short word"),
        ("poodel", "woof1", 'Did you mean "poodle"?'),
        ("spaceship", "woof1", "not a piece to play, a command or her name"),
        ("Leo", "woof1", "not a piece"),
        ("", "woof1", "not a piece"),
    ],
)
def test_bad_input_is_refused_with_the_reason_and_nothing_is_kept(learn, word, name, reason):
    result = learn(word=word, names=["woof0", name])
    assert (result.status, result.out) == (2, "")
    assert reason in result.err
    assert not everything_kept()


def test_a_grown_up_is_told_of_two_words_that_sound_alike(learn):
    learn()
    result = learn(word="husky")
    assert result.status == 0
    assert 'sounds like her "poodle"' in result.err


def test_a_damaged_voice_is_set_aside_and_the_game_plays_from_the_spare_or_without(learn):
    learn()
    whole, (main, spare) = voices(), sorted((state_dir() / "voices").iterdir())
    main.write_bytes(main.read_bytes()[:900])
    assert voices() == whole
    for path in (main, spare):
        path.write_bytes(path.read_bytes().replace(b"A", b"B", 9))
    with open_saves(usual_content()) as saves:
        talk = Typed(game="doggone", names=["Mia"], saves=saves)
    assert "lost some words" in talk.opening
    assert talk.choices
    assert len([*main.parent.glob("*.damaged-*")]) == 3


def test_a_newer_voice_is_never_written_over(learn):
    learn()
    for path in (state_dir() / "voices").iterdir():
        path.write_bytes(seal({"voice_format": b"2"}))
    before = everything_kept()
    assert FamilyFiles(state_dir()).notices == (Notice.SAVE_TOO_NEW,)
    assert learn().status == 2
    assert everything_kept() == before


def play_a_little(*names):
    with open_saves(usual_content()) as saves:
        talk = Typed(game="doggone", names=names, saves=saves)
        for _ in range(2):
            talk.say(talk.choices[0])


def test_forget_leaves_no_trace_of_her_and_all_of_the_others(command, learn):
    learn("Zoë"), learn("Leo")
    play_a_little("Zoë", "Leo")
    for path, data in everything_kept().items():
        if data:
            path.with_name(f"{path.name}.damaged-1").write_bytes(data[:-9])
    shutil.copy(state_dir() / "save-1.json", state_dir() / "save-1.json.kept-1")
    shutil.copy(state_dir() / "profiles.json", state_dir() / ".abc.partial")
    leos = voices()[new_id("Leo")]
    result = command("forget", "--player", "Zoë")
    assert "the profile, the learnt voice, a saved game, older copies" in result.out
    assert traces_of("Zoë") == []
    family = FamilyFiles(state_dir()).family
    assert (family.voices, family.last_players) == ({new_id("Leo"): leos}, (new_id("Leo"),))


def test_forget_keeps_a_game_that_she_was_not_in(command, learn):
    play_a_little("Mia")
    play_a_little("Leo")
    before = (state_dir() / "save-1.json").read_bytes()
    command("forget", "--player", "Mia")
    assert (state_dir() / "save-1.json").read_bytes() == before


def test_forget_reaches_the_first_releases_saves_and_the_satellites(command):
    shutil.copytree(OLD_FOLDERS / "speaker", state_dir())
    shutil.copytree(OLD_FOLDERS / "satellites", state_dir() / "satellites")
    before = FamilyFiles(state_dir()).family.profiles
    for key, profile in before.items():
        assert command("forget", "--player", profile.name).status == 0
        assert traces_of(profile.name) == []
        before = {other: each for other, each in before.items() if other != key}
        assert FamilyFiles(state_dir()).family.profiles == before


@pytest.mark.parametrize("name", ["Mai", "poodle", "name", "Wobble"])
def test_forgetting_a_stranger_names_the_players_and_changes_nothing(command, learn, name):
    learn()
    play_a_little("Mia")
    before = everything_kept()
    result = command("forget", "--player", name)
    assert result.status == 2
    assert 'The players are "Mia".' in result.err
    assert everything_kept() == before


def test_a_running_game_welcomes_a_new_child_and_plays_on_when_she_is_forgotten(command, learn):
    with open_saves(usual_content()) as saves:
        talk = Typed(game="doggone", names=["Leo"], saves=saves)
        learn()
        talk.say("score")
        assert "Mia" in [each.name for each in known_players(talk.dialogue.scene)]
        command("forget", "--player", "Mia")
        moves = len(talk.of_kind("table"))
        talk.say(talk.choices[0])
        assert talk.of_kind("table")[moves]["player"] == "Leo"
        talk.close()
    assert traces_of("Mia") == []


def test_a_voice_that_cannot_be_written_does_not_cost_the_game():
    with open_saves(usual_content()) as saves:
        (state_dir() / "voices").write_text("in the way")
        talk = Typed(game="doggone", names=["Mia"], saves=saves)
        talk.say("learn my voice")
        assert "memory card" in talk.send(Attempt((Example(bytes(144)),) * 3))
        talk.press()
        talk.say(talk.choices[0])
    with open_saves(usual_content()) as saves:
        assert saves.snapshot.match.position == talk.dialogue.scene.match.position


def test_a_running_game_takes_up_new_words_and_does_not_bring_her_back(command, learn):
    with open_saves(usual_content()) as saves:
        talk = Typed(game="doggone", names=["Mia", "Leo"], saves=saves)
        talk.say("stop")
        learn()
        talk.send(Talk("woof"))
        assert [[*each.learnt] for each in talk.dialogue.intent_filter.voices] == [["poodle"]]
        talk.say("let's play")
        command("forget", "--player", "Mia")
        assert "Hello!" in talk.say(talk.choices[0])
        talk.say("dogs")
        talk.close()
    assert traces_of("Mia") == []
    assert traces_of("Leo")
