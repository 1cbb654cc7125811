"""A noise that may be the room's never picks by itself."""

import pytest

from tests.support.typed import Typed
from voice_game.core.events import Noise
from voice_game.settings.schema import Settings

PICKER = Settings(players=[{"name": "Mia", "pick_by_sound": True}])


@pytest.fixture
def talk():
    return Typed(settings=PICKER, game="doggone")


def test_a_doubtful_noise_picks_if_it_is_made_again_after_a_hush(talk):
    option = talk.dialogue.scene.picking.option
    assert talk.send(Noise()) == "Was that you? Keep very quiet."
    assert talk.wait() == "Now make your noise!"
    assert talk.send(Noise()).startswith("You picked")
    assert talk.dialogue.scene.picking.option == option
    clapped = Typed(settings=PICKER, game="doggone")
    clapped.clap()
    assert talk.wait() == clapped.wait()


def test_a_noise_during_the_hush_was_the_rooms(talk):
    talk.send(Noise())
    talk.send(Noise())
    assert talk.state == "repair.pick.option"


def test_with_no_second_noise_nothing_is_picked(talk):
    talk.send(Noise())
    talk.wait()
    talk.wait()
    assert talk.state == "repair.pick.option"


def test_in_a_busy_room_it_says_so_once_and_the_button_still_picks(talk):
    assert "It's noisy here. Press the button" in talk.send(Noise(busy=True))
    assert [talk.send(Noise(busy=busy)) for busy in (True, False)] == ["", ""]
    assert talk.press().startswith("You picked")


@pytest.mark.parametrize("pick", [Typed.press, lambda talk: talk.say("yes")], ids=["button", "yes"])
def test_the_room_cannot_withdraw_a_pick_that_was_no_noise(talk, pick):
    talk.send(Noise(busy=True))
    pick(talk)
    assert talk.send(Noise(busy=True)) == ""
    assert talk.wait().startswith("With bulldog or poodle?")


def test_a_pick_is_withdrawn_if_the_room_makes_the_same_noise(talk):
    question = talk.dialogue.scene.question
    talk.clap()
    assert talk.send(Noise()).startswith("Not that one.")
    talk.wait()
    assert talk.dialogue.scene.question == question
