import pytest

from voice_game.appliance.doctor.names import check_names
from voice_game.settings.schema import Settings
from voice_game.speaking.piper import PiperVoice
from voice_game.speaking.voices import espeak_voice

SAID = (
    "Mia José Zoë Siobhán Nguyen Łukasz Krzysztof Işık Þór Kaʻiulani 민준 आरव "  # noqa: RUF001
    "Bea Dee Iola Odelia O'Dea Ndidi Mbappé TJ J.J. EMMA R2D2 \N{DOG FACE} [[h@l'oU]]"
)
SPELLED = "小明 明 さくら Оля Νίκος Ελένη محمد דוד สมชาย Ng Mary-Ng Grzegorz LEO AVA Kṛṣṇa"


def warnings(*players, voice=None):
    return list(check_names(Settings(players=players).players, voice or espeak_voice()))


@pytest.mark.parametrize("name", SAID.split(), ids=ascii)
def test_a_name_that_is_said_needs_nothing(name):
    assert warnings(name) == []


@pytest.mark.parametrize(
    ("name", "trouble"),
    [
        *((name, "spells out") for name in SPELLED.split()),
        *((name, "cannot read the accents in") for name in ("Nguyễn", "Đức", "Adéọlá")),
        ("...", "says nothing for"),
    ],
    ids=ascii,
)
def test_a_name_that_is_not_said_is_warned_of_until_it_has_a_say_as(name, trouble):
    (warning,) = warnings(name, "Tom")
    assert warning.summary == f'The voice {trouble} "{name}".'
    assert "say_as" in warning.fix
    assert warnings({"name": name, "say_as": "Win"}) == []


def test_a_say_as_is_checked_in_place_of_the_name():
    (warning,) = warnings({"name": "Mia", "say_as": "Ng"})
    assert warning.summary == 'The voice spells out "Ng", the say_as of "Mia".'
    assert warning.to_json().items() >= {"ok": True, "warning": True, "player": "Mia"}.items()


def test_other_voices_get_the_same_warnings(piper_voice):
    for voice in (espeak_voice("en-gb-scotland+f3"), PiperVoice(piper_voice)):
        found = warnings("José", "Νίκος", "Ng", voice=voice)
        assert [warning.details["player"] for warning in found] == ["Νίκος", "Ng"]
