"""The rest of a command comes over the speaker's own reply."""

from tests.support.rates import assert_rate
from voice_game.benchmarks.pauses import ends_as_meant
from voice_game.settings.schema import Settings
from voice_game.simulation.parts import open_parts


def test_in_a_room_with_echo_it_ends_in_the_move_that_she_meant(voice_game):
    parts = open_parts(Settings(voice={"speed": 1.5}))
    assert_rate(0.9, lambda *trial: ends_as_meant(parts, *trial), (0, 1.2), (1, 0.5))


def test_a_script_sees_one_command_and_one_move(voice_game):
    game = voice_game.start("doggone", ["Mia", "Leo"], level="easy", seed=1, voice="rms")
    for other in ("poodle", "husky"):
        with game.trying():
            reply = game.say(f"play bulldog (pause 1.2) and {other}")
        assert [each.slots for each in reply.heard] == [{"dog": "bulldog", "other": other}]
        assert (reply.moves, reply.misheard, reply.player) == (1, 0, "Leo")
        assert 0.1 < reply.latency < 1


def test_a_move_stands_if_she_agrees_and_is_replaced_if_she_thinks_again(voice_game):
    game = voice_game.start("doggone", ["Mia", "Leo"], level="easy", seed=1, voice="rms")
    for rest, dog in (("(pause 1.5) yes", "bulldog"), ("(pause 2) no, poodle", "poodle")):
        with game.trying():
            reply = game.say(f"bulldog {rest}")
        assert (reply.heard[0].slots, reply.moves, reply.player) == ({"dog": dog}, 1, "Leo")


def test_noise_that_covers_her_soft_sounds_does_not_make_the_speaker_cut_in(voice_game):
    game = voice_game.start("cadomino", ["Mia", "Leo"], room="noisy")

    def is_let_finish(voice, animal):
        with game.trying():
            return not game.say(f"Found it, {animal}!", voice=voice).says("Which animal?")

    assert_rate(0.95, is_let_finish, ("tiger",), ("crab",), ("pig",))
