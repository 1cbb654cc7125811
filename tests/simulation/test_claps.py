"""A child who cannot speak plays every game, from hello to the end, by clapping."""

import re

import pytest

from tests.support.typed import usual_content
from voice_game.core.speech import Line


@pytest.mark.parametrize("game", ["cadomino", "doggone", "doggone-challenge", "super-woof"])
def test_from_hello_to_the_end_with_nothing_but_claps(game, voice_game, capsys):
    lines = usual_content().lines
    menu = [
        lines.words(Line(key), {})
        for key in (usual_content().menu[game].title.key, "phrase.more_games")
    ]
    conversation = voice_game.start(seed=1, settings={"voice": {"speed": 2}})
    assert conversation.opening.says("hello")

    played = conversation.autoplay(claps_only=True, prefer=menu)

    assert played.says(f"picked {menu[0]}")
    assert played.winners is not None
    assert [heard for heard in played.heard if heard.intent] == []
    assert set(re.findall(r"Player +(.*)", capsys.readouterr().out)) == {"(claps)", "(waits)"}
