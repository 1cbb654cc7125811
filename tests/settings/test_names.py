import json

import pytest

from voice_game.core.errors import UserError
from voice_game.settings.loading import load_settings
from voice_game.settings.names import parse_player_names

ODD_NAMES = ["{dog}", "[bold]", "(a|b)", "<break>", "[[h@l'oU]]", "../x", "Siobhán", "No", "小雨"]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text_in_the_flag_and_in_the_file(tmp_path, name):
    path = tmp_path / "config.yaml"
    path.write_text(f"players: [{json.dumps(name)}]")
    assert parse_player_names(f"{name},Leo") == (name, "Leo")
    assert load_settings(path).players[0].name == name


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
