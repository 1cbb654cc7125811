import errno
import json
import os
from pathlib import Path

import pytest

from tests.support.typed import Typed, usual_content
from voice_game.core.events import Notice
from voice_game.storage.saves import GameFile, SaveFiles, open_saves

GAMES = ["cadomino", "doggone", "doggone-challenge", "super-woof"]
RELEASED = sorted(Path(__file__).parents[1].glob("saves/format-*/*.json"))


def saved_game(folder, moves=2, game="doggone"):
    with open_saves(usual_content(), folder) as saves:
        talk = Typed(game=game, names=["Mia", "Leo"], saves=saves)
        for _ in range(moves):
            talk.say(talk.choices[0])
    return talk


def files_at(path):
    return SaveFiles(GameFile(usual_content(), path))


def resumed(folder):
    with open_saves(usual_content(), folder) as saves:
        return Typed(resume=True, saves=saves, seed=999)


def position(table):
    return {key: value for key, value in table.items() if key not in ("change", "player")}


def next_line(talk, number):
    return (
        "undo" if number == 5 else talk.right_answer() or talk.choices[number % len(talk.choices)]
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_game_broken_off_after_every_line_goes_exactly_as_the_unbroken_one(game, tmp_path):
    flags = {"game": game, "names": ["Mia", "Leo"], "computers": 1}
    whole = Typed(**flags)
    broken = Typed(**flags, saves=files_at(tmp_path / "save.json"))
    for number in range(200):
        broken.close()
        broken = Typed(resume=True, saves=files_at(tmp_path / "save.json"), seed=7)
        assert position(broken.table) == position(whole.table)
        line = next_line(whole, number)
        assert broken.say(line) == whole.say(line)
        if whole.over:
            break
    assert broken.of_kind("game_over") == whole.of_kind("game_over") != []


def test_a_change_is_on_the_disk_before_it_is_reported_or_spoken(tmp_path):
    path, seen = tmp_path / "save.json", []
    talk = Typed(game="doggone", names=["Mia", "Leo"], saves=files_at(path))

    def look(_):
        seen.append(files_at(path).snapshot == talk.dialogue.snapshot())

    talk.begin = talk.loop._report = look
    talk.say(talk.choices[0])
    assert len(seen) > 3
    assert all(seen[1:])  # The first is the report of what was heard.


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\0" * len(data),
        lambda data: data.replace(b"husky", b"hasky", 1),
        lambda data: b"[]",
        lambda data: b'{"format_version": "one"}',
        lambda data: b"[" * 100_000,
    ],
)
def test_a_damaged_save_is_set_aside_and_the_one_before_is_used(damage, tmp_path):
    plays = [t for t in saved_game(tmp_path).of_kind("table") if t["change"] == "play"]
    path = tmp_path / "save-1.json"
    path.write_bytes(damaged := damage(path.read_bytes()))
    talk = resumed(tmp_path)
    assert "damaged" in talk.opening
    assert position(talk.of_kind("table")[0]) in map(position, plays)
    assert (tmp_path / "save-1.json.damaged-1").read_bytes() == damaged
    assert "damaged" not in resumed(tmp_path).opening


def test_a_save_from_a_newer_release_is_left_untouched_and_play_goes_on(tmp_path):
    saved_game(tmp_path)
    path = tmp_path / "save-1.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format_version": 3}))
    before = {file: file.read_bytes() for file in (path, path.with_suffix(".previous"))}
    assert "newer version" in resumed(tmp_path).opening
    new = saved_game(tmp_path, game="super-woof")
    assert position(resumed(tmp_path).table) == position(new.table)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_said_once_and_saving_comes_back(code, tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    with open_saves(usual_content(), tmp_path) as saves:
        talk = Typed(game="doggone", names=["Mia", "Leo"], saves=saves)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            said = " ".join(talk.say(talk.choices[0]) for _ in range(4))
        assert said.count("can't save") == 1
        talk.say(talk.choices[0])
    assert position(resumed(tmp_path).table) == position(talk.table)
    assert not list(tmp_path.glob(".*"))


def test_a_state_folder_that_cannot_be_made_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    talk = saved_game(tmp_path / "file" / "state")
    assert sum("can't save" in event["text"] for event in talk.of_kind("say")) == 1


def test_two_copies_keep_a_game_each(tmp_path):
    content = usual_content()
    with open_saves(content, tmp_path) as one, open_saves(content, tmp_path) as other:
        talks = [
            Typed(game="doggone", names=["Mia", "Leo"], saves=one),
            Typed(game="super-woof", names=["Ana", "Bo"], saves=other),
        ]
        for talk in talks * 3:
            talk.say(talk.choices[0])
    with open_saves(content, tmp_path) as one, open_saves(content, tmp_path) as other:
        kept = [position(Typed(resume=True, saves=saves).table) for saves in (one, other)]
        assert (one.notices, other.notices) == ((), ())
    assert all(position(talk.table) in kept for talk in talks)


def test_questions_and_sleep_write_nothing(tmp_path):
    with open_saves(usual_content(), tmp_path) as saves:
        talk = Typed(game="doggone", names=["Mia", "Leo"], saves=saves)
        written = saves.game.path.stat().st_ino
        for line in ("score", "help", "blah", "stop", "blah"):
            talk.say(line)
        talk.close()
        assert saves.game.path.stat().st_ino == written
        assert not saves.game.path.with_suffix(".previous").exists()


def test_with_nothing_saved_resume_says_so_and_sets_up(tmp_path):
    assert resumed(tmp_path).opening.endswith("carry on with. How many players?")


def test_every_game_has_a_released_save():
    assert {path.stem for path in RELEASED} >= set(GAMES)


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_save_opens_whole_and_plays_to_the_end(fixture, tmp_path):
    """These files are what users have on their cards. Never rewrite one."""
    (tmp_path / "save-1.json").write_bytes(fixture.read_bytes())
    if (profiles := fixture.with_suffix(".profiles")).exists():
        (tmp_path / "profiles.json").write_bytes(profiles.read_bytes())
    expected = json.loads(fixture.with_suffix(".expected").read_text())
    talk = resumed(tmp_path)
    assert Notice.SAVE_DAMAGED not in talk.saves.notices
    assert expected["table"].items() <= talk.table.items()
    assert talk.dialogue.prompt.player == expected["player"]
    assert talk.turns[0].delivery.speed < 1
    assert "nothing to take back" not in talk.say("undo")
    for number in range(6, 300):
        if not talk.over:
            talk.say(next_line(talk, number))
    assert talk.over
