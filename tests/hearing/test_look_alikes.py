"""Words that only sound like an answer get a check at most."""

import pytest

from tests.support.rates import assert_rate
from voice_game.simulation.talkers import speak

LOOK_ALIKES = {
    "player-count": ("Why?", "When?", "Sorry?", "Thanks", "Fine"),
    "doggone": ("Play beagle", "Play football", "Play pug", "Play puzzles"),
    "cadomino": ("Found it, snake!", "Found it, cat!", "Found it, donkey!", "Found it, bear!"),
    "asleep": ("Alexa, play a game", "Alexa, play some music", "Get the tray", "Nice plate"),
}


@pytest.mark.parametrize("moment", LOOK_ALIKES)
def test_a_look_alike_is_not_taken_for_an_answer(acts, at, moment):
    def is_not_taken(voice, text):
        return at(moment).expected.isdisjoint(dict(acts(moment, speak(text, voice))))

    assert_rate(
        1 if moment == "player-count" else 0.9,
        is_not_taken,
        *((text,) for text in LOOK_ALIKES[moment]),
    )
