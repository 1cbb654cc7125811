"""A seed and the same words give the game that they gave in the first release."""

import json
from pathlib import Path

import pytest

from tests.support.typed import Typed

RELEASED = json.loads(Path(__file__).with_name("released_games.json").read_text())


@pytest.mark.parametrize("game", RELEASED)
def test_the_same_seed_and_words_give_the_released_game(game):
    released, talk = RELEASED[game], Typed(game=game, names=["Mia", "Leo"], computers=1, seed=5)
    for line in released["lines"]:
        talk.say(line)
    tables = talk.of_kind("table")
    assert released["first"].items() <= tables[0].items()
    assert [[table["change"], table["player"]] for table in tables] == released["changes"]
    assert released["last"].items() <= tables[-1].items()
    assert talk.of_kind("game_over") == [released["ending"]]
