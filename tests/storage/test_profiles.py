"""A child's profile outlives any game, and any earlier format."""

import itertools
import json
import os
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.typed import Typed, usual_content
from voice_game.core.events import Notice
from voice_game.core.players import Level, new_id
from voice_game.dialogue.profiles import ChosenLevel, Family, Profile
from voice_game.storage.checked_file import seal, unseal
from voice_game.storage.format import encode_family
from voice_game.storage.saves import open_saves

RELEASED = Path(__file__).parents[1] / "saves" / "folders-1" / "speaker"
ROCKET, BANANA = new_id("Rocket"), new_id("Banana")
RELEASED_FAMILY = Family(
    profiles={
        ROCKET: Profile(
            "Rocket", None, ChosenLevel(Level.NORMAL, Level.NORMAL), ("doggone", "super-woof")
        ),
        BANANA: Profile("Banana", None, ChosenLevel(Level.HARD, Level.NORMAL), ("doggone",)),
    },
    last_players=(ROCKET,),
    speed_steps=-1,
)


def released_folder(folder):
    """Two running copies wrote it, and the second wrote last."""
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)
    for number in (1, 2):
        for path in folder.glob(f"save-{number}.*"):
            os.utime(path, (1000 * number,) * 2)
    return folder


def snapshot_in(folder, content=None):
    with open_saves(content or usual_content(), folder) as saves:
        return saves.snapshot, saves.notices


def set_up(folder, game, content=None):
    """Rocket, who is four, practises one move and asks for slower speech."""
    with open_saves(content := content or usual_content(), folder) as saves:
        talk = Typed(content=content, saves=saves)
        for line in ("one", "rocket", "four", game, "slower"):
            talk.say(line)
        talk.say(talk.choices[0])
    return talk.dialogue.snapshot()


def test_what_is_learnt_of_a_child_is_in_her_profile_and_not_in_the_game(tmp_path):
    set_up(tmp_path, "match the dogs")
    rocket = {"name": "Rocket", "age": 4, "level": {"level": "easy", "instead_of": "normal"}}
    assert unseal((tmp_path / "profiles.json").read_bytes()).body["family"] == {
        "profiles": {ROCKET: rocket | {"taught": ["doggone"]}},
        "last_players": [ROCKET],
        "speed_steps": -1,
    }
    game = unseal((tmp_path / "save-1.json").read_bytes())
    assert (game.format_version, game.body["game"], game.body["version"]) == (2, "doggone", 1)
    assert "family" not in game.body
    seats = [(p["id"], p["name"], p["controller"]) for p in game.body["match"]["setup"]["players"]]
    assert seats == [(ROCKET, "Rocket", "person"), ("computer-wobble", "Wobble", "wobble")]


@pytest.mark.parametrize("lost", ["save-1.*", "profiles.json", "profiles.spare"])
@pytest.mark.parametrize("how", [Path.unlink, lambda path: path.write_text("{")])
def test_the_family_outlives_the_loss_of_any_one_file(lost, how, tmp_path):
    family = set_up(tmp_path, "match the dogs").family
    for path in list(tmp_path.glob(lost)):
        how(path)
    assert snapshot_in(tmp_path)[0].family == family


def test_an_uninstalled_game_costs_nobody_and_comes_back_with_its_package(sticks, tmp_path):
    before = set_up(tmp_path, "sticks", content := sticks.load())
    with open_saves(usual_content(), tmp_path) as saves:
        talk = Typed(saves=saves)
        talk.close()
    assert talk.opening.startswith("I can't open our last game")
    assert talk.opening.endswith("Rocket again?")
    assert snapshot_in(tmp_path, content) == (before, ())


def test_a_game_that_cannot_be_opened_is_kept_when_another_begins(sticks, tmp_path):
    set_up(tmp_path, "sticks", sticks.load())
    saved = (tmp_path / "save-1.json").read_bytes()
    with open_saves(usual_content(), tmp_path) as saves:
        Typed(saves=saves, game="doggone", names=["Rocket"])
    assert (tmp_path / "save-1.json.kept-1").read_bytes() == saved
    assert snapshot_in(tmp_path)[1] == ()


def rename_turn(sticks):
    sticks.edit("__init__.py", "    turn: int", "    due: int")
    sticks.edit("__init__.py", ".turn", ".due")


def test_a_renamed_field_costs_only_the_game(sticks, tmp_path):
    family = set_up(tmp_path, "sticks", sticks.load()).family
    rename_turn(sticks)
    snapshot, notices = snapshot_in(tmp_path, sticks.load())
    assert (snapshot.family, snapshot.match, notices) == (family, None, (Notice.GAME_UNAVAILABLE,))


def test_a_game_s_own_migration_keeps_the_game_and_its_undo(sticks, tmp_path):
    set_up(tmp_path, "sticks", old := sticks.load())
    rename_turn(sticks)
    sticks.append(
        "__init__.py",
        "from voice_game.core import Migration\n"
        "Sticks.migrations = (Migration(position=lambda old: old | {'due': old['turn']}),)\n",
    )
    with open_saves(content := sticks.load(), tmp_path) as saves:
        talk = Typed(content=content, saves=saves, resume=True)
        talk.say("undo")
    assert [table["sticks"] for table in talk.of_kind("table")] == [5, 7]
    assert unseal((tmp_path / "save-1.json").read_bytes()).body["version"] == 2
    assert snapshot_in(tmp_path, old)[1] == (Notice.GAME_UNAVAILABLE,)


def test_a_child_who_is_renamed_keeps_her_profile_and_her_old_name_is_free(tmp_path):
    family = {"profiles": {ROCKET: {"name": "Ava", "taught": ["doggone"]}}}
    (tmp_path / "profiles.json").write_bytes(encode_family(family))
    with open_saves(usual_content(), tmp_path) as saves:
        talk = Typed(saves=saves, game="doggone", names=["ava", "Rocket"])
    ava, rocket = talk.dialogue.scene.match.setup.players
    assert (ava.id, rocket.id == ROCKET) == (ROCKET, False)
    assert snapshot_in(tmp_path)[0].family.profile(ava).taught == ("doggone",)


def test_two_copies_keep_each_other_s_children(tmp_path):
    content = usual_content()
    with open_saves(content, tmp_path) as one, open_saves(content, tmp_path) as other:
        first = Typed(saves=one, game="doggone", names=["Mia", "Leo"])
        second = Typed(saves=other, game="doggone", names=["Mia", "Ana"])
        first.say("easier")
        second.say("slower")
    family = snapshot_in(tmp_path)[0].family
    levels = {each.name: each.level and each.level.level for each in family.profiles.values()}
    assert (levels, family.speed_steps) == ({"Mia": "easy", "Leo": None, "Ana": None}, -1)


def test_keys_from_a_later_release_are_kept(tmp_path):
    mia = {"name": "Mia", "badges": {"cadomino": 3}, "favourite": "owl"}
    (path := tmp_path / "profiles.json").write_bytes(encode_family({"profiles": {"m": mia}}))
    with open_saves(usual_content(), tmp_path) as saves:
        Typed(saves=saves, game="doggone", names=["Mia"]).say("easier")
    assert unseal(path.read_bytes()).body["family"]["profiles"]["m"].items() > mia.items()


def test_profiles_from_a_newer_release_are_left_untouched_and_games_are_still_saved(tmp_path):
    (path := tmp_path / "profiles.json").write_text('{"format_version": 3}')
    match = set_up(tmp_path, "match the dogs").match
    snapshot, notices = snapshot_in(tmp_path)
    assert (snapshot.match, notices) == (match, (Notice.SAVE_TOO_NEW,))
    assert path.read_text() == '{"format_version": 3}'


def test_a_released_folder_gives_every_copy_s_children_and_both_games(tmp_path):
    released_folder(tmp_path)
    with open_saves(usual_content(), tmp_path) as one, open_saves(usual_content(), tmp_path) as two:
        assert one.snapshot.family == RELEASED_FAMILY
        assert one.snapshot.counters.help_from == 3
        talks = [Typed(saves=saves, resume=True) for saves in (one, two)]
        assert [talk.table["game"] for talk in talks] == ["super-woof", "doggone"]
        assert talks[0].choices[:2] == ["play frozen and giant", "play rubber and crunchy"]
        for talk in talks:
            talk.close()
    assert {unseal(path.read_bytes()).format_version for path in tmp_path.glob("*.json")} == {2}
    assert snapshot_in(tmp_path)[0].family == RELEASED_FAMILY


def test_a_released_save_that_lingers_does_not_undo_later_changes(tmp_path):
    with open_saves(usual_content(), released_folder(tmp_path)) as saves:
        talk = Typed(saves=saves, resume=True)
        talk.say("harder")
    assert snapshot_in(tmp_path)[0].family.profiles[ROCKET].level.level == "hard"


def test_a_released_save_whose_game_is_gone_still_gives_its_family(tmp_path):
    path = released_folder(tmp_path) / "save-2.json"
    body = unseal(path.read_bytes()).body
    body["match"]["setup"]["variant"] = "gone"
    sealed = seal({key: json.dumps(part).encode() for key, part in body.items()})
    path.write_bytes(sealed.replace(b'"format_version":2', b'"format_version":1'))
    with open_saves(usual_content(), tmp_path) as saves:
        Typed(saves=saves, game="doggone", names=["Rocket"])
    assert snapshot_in(tmp_path)[0].family == RELEASED_FAMILY


def migrate(folder):
    with open_saves(usual_content(), folder) as saves:
        saves.save(saves.snapshot)


def killed_while_migrating(folder, calls):
    """False if it finished in fewer calls into the system."""
    if not (pid := os.fork()):
        counted = itertools.count()

        def burn(frame, event, function):
            is_system = event == "c_call" and (
                function.__module__ in ("posix", "fcntl") or function.__name__ in ("write", "flush")
            )
            if is_system and next(counted) == calls:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.setprofile(burn)
            migrate(folder)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(pid, 0)[1])


def test_a_kill_at_any_point_of_the_migration_loses_nothing(tmp_path):
    whole = snapshot_in(released_folder(tmp_path / "whole"))
    stages = set()
    for calls in itertools.count():
        folder = released_folder(tmp_path / str(calls))
        killed = killed_while_migrating(folder, calls)
        stages.add(frozenset(path.name for path in folder.glob("[ps]*") if path.suffix != ".lock"))
        assert snapshot_in(folder) == whole, calls
        migrate(folder)
        (folder / "profiles.json").unlink()  # The spare is there too, by now.
        assert snapshot_in(folder) == whole, calls
        if not killed:
            break
    assert len(stages) == 4  # Before, with profiles, with their spare, and between two renames.


def test_a_copy_that_starts_while_another_holds_the_released_save_loses_nobody(tmp_path):
    content = usual_content()
    with open_saves(content, released_folder(tmp_path)), open_saves(content, tmp_path) as second:
        Typed(saves=second, game="doggone", names=["Rocket"])
    family = snapshot_in(tmp_path)[0].family
    # Their last time is from the saved game.
    profiles = {id_: replace(each, last_time=None) for id_, each in family.profiles.items()}
    assert replace(family, profiles=profiles) == RELEASED_FAMILY


def test_what_the_first_release_saves_after_a_migration_joins_the_profiles(tmp_path):
    set_up(tmp_path, "presents")
    shutil.copy(RELEASED / "save-2.json", tmp_path)
    rocket = snapshot_in(tmp_path)[0].family.profiles[ROCKET]
    assert (rocket.age, rocket.level.level, rocket.taught[-1]) == (4, "normal", "super-woof")


def test_undo_in_one_copy_takes_back_only_its_own_child(tmp_path):
    content = usual_content()
    with open_saves(content, tmp_path) as one, open_saves(content, tmp_path) as other:
        first = Typed(saves=one)
        for line in ("one", "rocket", "four"):
            first.say(line)
        Typed(saves=other, game="doggone", names=["Mia"])
        first.say("undo")
    assert [each.name for each in snapshot_in(tmp_path)[0].family.profiles.values()] == ["Mia"]


def test_games_that_two_copies_teach_add_up(tmp_path):
    content = usual_content()
    with open_saves(content, tmp_path) as one, open_saves(content, tmp_path) as other:
        for saves, game in ((one, "dogs"), (other, "bones")):
            talk = Typed(saves=saves, names=["Mia"])
            talk.say(game)
            talk.say(talk.choices[0])
    assert snapshot_in(tmp_path)[0].family.profiles[new_id("Mia")].taught == (
        "doggone",
        "super-woof",
    )
