"""The first rung of repair. No one phrase is sure to be doubted, so noise rises until one is."""

import itertools

import pytest

from voice_game.testing import Room


@pytest.fixture
def doubted(voice_game):
    trials = itertools.product((15, 10, 5, 0), ("two", "three", "four"), ("man", "slt", "kal"))
    for snr_db, word, voice in trials:
        game = voice_game.start(room=Room(distance=3, snr_db=snr_db), voice="rms")
        reply = game.say(word, voice=voice)
        if reply.intent == "number" and not reply.heard[-1].sure:
            return game, reply
    pytest.fail("no word was ever doubted, however noisy the room")


def test_a_doubtful_answer_is_checked_and_only_then_acted_on(doubted):
    game, check = doubted
    assert check.says(f"Did you say {check.slots['number']}")
    assert check.state == "repair.check"
    assert game.say("that's right").state.startswith("awake.setup.name")
