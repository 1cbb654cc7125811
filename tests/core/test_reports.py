import pytest

from voice_game.core.events import Clap, Command, Miss, Talk, Unsure
from voice_game.core.reports import GameOver, Heard, Prompt, Said, Table


@pytest.mark.parametrize(
    ("report", "json"),
    [
        (Said("Hello!"), {"event": "say", "text": "Hello!"}),
        (
            Prompt("awake.setup.age", "Mia", ("three",)),
            {"event": "prompt", "state": "awake.setup.age", "player": "Mia", "choices": ["three"]},
        ),
        (
            Table("sticks", "take", None, {"sticks": 5}),
            {"event": "table", "game": "sticks", "change": "take", "player": None, "sticks": 5},
        ),
        (GameOver((), "tie"), {"event": "game_over", "winners": [], "reason": "tie"}),
    ],
)
def test_each_report_has_its_promised_json(report, json):
    assert report.to_json() == json


@pytest.mark.parametrize(
    ("event", "intent", "slots", "sure"),
    [
        (Command("two", "number", {"number": 2}), "number", {"number": 2}, True),
        (Unsure("two", "number", {"number": 2}), "number", {"number": 2}, False),
        (Miss("two"), None, {}, False),
        (Talk("two"), None, {}, True),
    ],
)
def test_the_four_kinds_of_recognition_share_one_shape_and_come_back(event, intent, slots, sure):
    heard = Heard.of(event)
    json = {"event": "heard", "text": "two", "intent": intent, "slots": slots, "sure": sure}
    assert (heard.to_json(), heard.to_event()) == (json, event)


def test_a_clap_is_reported_as_a_sound_that_was_not_understood():
    assert Heard.of(Clap()) == Heard("", sure=False)
