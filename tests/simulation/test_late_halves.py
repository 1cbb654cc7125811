"""The rest of a command comes over the speaker's own reply, in a room with its echo."""

import pytest

from tests.support.rates import assert_rate

ROOM = {"distance": 1, "snr_db": 30, "echo_db": 0}


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_ends_in_the_move_that_she_meant(voice_game, level):
    game = voice_game.start("doggone", ["Mia", "Leo"], level=level, seed=1, room=ROOM)

    def is_the_move(voice, first, second):
        with game.trying():
            reply = game.say(f"play {first} (pause 1.2) and {second}", voice=voice)
            if reply.state.startswith("repair.check"):
                reply = game.say("yes", voice=voice)
            played = [domino for line in reply.table["lines"] for domino in line["dominoes"]]
            return (played, reply.moves, reply.player) == ([[first, second]], 1, "Leo")

    assert_rate(0.9, is_the_move, ("bulldog", "poodle"), ("bulldog", "husky"))
