import json

import pytest

from voice_game.core.errors import UserError
from voice_game.core.players import new_id
from voice_game.settings.loading import load_settings
from voice_game.settings.names import parse_player_names

ODD_NAMES = ["{dog}", "[bold]", "(a|b)", "<break>", "[[h@l'oU]]", "../x", "Siobhán", "No", "小雨"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text_in_the_flag_and_in_the_file(tmp_path, name):
    path = tmp_path / "config.yaml"
    path.write_text(f"players: [{json.dumps(name)}]")
    assert parse_player_names(f"{name},Leo") == (name, "Leo")
    assert load_settings(path).players[0].name == name


def players_in(tmp_path, text):
    path = tmp_path / "config.yaml"
    path.write_text(f"players:\n  - Leo\n  - name: Nguyễn\n    {text}\n", "utf-8")
    return [player.to_player() for player in load_settings(path).players]


@pytest.mark.parametrize(
    ("typed", "say_as"),
    [
        ("say_as: Win", "Win"),
        ("Say as:  Shau   Ming ", "Shau Ming"),
        ("say-as: No", "No"),
        ("say_as: 007", "007"),
        ('say_as: "{dog}"', "{dog}"),
        ("say_as: nguyễn", "nguyễn"),
        ("say_as:", None),
        ("age: 5", None),
    ],
)
def test_say_as_stays_text_and_leaves_the_name_alone(tmp_path, typed, say_as):
    leo, player = players_in(tmp_path, typed)
    assert (player.id, player.name, player.say_as) == (new_id("Nguyễn"), "Nguyễn", say_as)
    assert leo.say_as is None


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("say_as: Win, Nwin", '4: say_as: "Win, Nwin" is a list'),
        ("say_as: [Win]", "4: say_as should be one piece of text"),
        ('say_as: "?"', "4: say_as: .* has no letters"),
        (f"say_as: {'a' * 41}", "4: say_as: .* longer than 40"),
        ("says_as: Win", '4: .* Did you mean "say_as"'),
        ("say_as: leo", '4: two players are called "leo"'),
        ("say_as: Win\n  - Win", '4: two players are called "Win"'),
        ("say_as: Win\n  - {name: Wynn, say_as: win}", '5: two players are called "win"'),
    ],
)
def test_a_bad_say_as_is_refused_with_its_line(tmp_path, typed, cause):
    with pytest.raises(UserError, match=f"config.yaml:{cause}"):
        players_in(tmp_path, typed)


def test_spacing_accents_and_apostrophes_are_tidied():
    typed = " Mary  Jane , Zoe\u0308,O\u2019Brien"
    assert parse_player_names(typed) == ("Mary Jane", "Zoë", "O'Brien")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("Mia,,Leo", "empty"),
        ("Zoë,ZOE\u0308", "two players are called"),
        ("Mi\x1b[31ma", "cannot be printed"),
        ("Mi\na", "cannot be printed"),
        ("Zo\udceb", "cannot be printed"),
        ("a" * 100_000, "longer than 40"),
    ],
    ids=range(7),
)
def test_refusals_are_one_short_printable_line(typed, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        parse_player_names(typed)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200
