"""Each thing that a front end cannot do changes only what depends on it."""

from dataclasses import replace

import pytest

from tests.support.typed import usual_content
from voice_game.app.text import open_text_play
from voice_game.core.request import Request
from voice_game.core.turn import EVERYTHING
from voice_game.settings.schema import Settings

ALL_BUT_ONE = ["timers", "sounds", "volume"]


def started(lacking, **flags):
    can = replace(EVERYTHING, **{lacking: False})
    play = open_text_play(usual_content(), Settings(), Request(seed=1, **flags), can)
    play.start()
    return play


@pytest.mark.parametrize("lacking", ALL_BUT_ONE)
def test_only_without_timers_does_nothing_wait_and_no_computer_race(lacking):
    play = started(lacking, game="cadomino", players=("Mia",))
    expected = ("turn", False) if lacking == "timers" else ("race", True)
    assert (play.dialogue.state.rpartition(".")[2], play.turn.wait is not None) == expected


@pytest.mark.parametrize("lacking", ALL_BUT_ONE)
def test_only_without_volume_is_louder_refused(lacking):
    refusal, consent = "I can't change the voice on this speaker.", "That's louder."
    assert started(lacking).say("louder").startswith(refusal if lacking == "volume" else consent)


@pytest.mark.parametrize("lacking", ALL_BUT_ONE)
def test_only_without_sounds_is_no_sound_spoken_of(lacking):
    play = started(lacking)
    play.say("one")
    greeting = "Hello, Rocket!" if lacking == "sounds" else "Rocket! That's your sound."
    assert play.say("rocket").startswith(greeting)


def test_without_sounds_a_silent_child_is_helped_but_never_told_to_clap():
    play = started("sounds")
    assert play.wait() == "Take your time. How many players?"
    assert play.wait().endswith('say "one". How many players?')
    assert play.say("one at a time") == "Is it one?"


def test_without_sounds_a_wrong_call_is_told_in_words():
    play = started("sounds", game="cadomino", players=("Mia",), computers=0)
    start = play.dialogue.scene.match.position.current.card.animal
    assert "Not this time." in play.say(f"found it {start}")
