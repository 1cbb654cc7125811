"""Whole conversations in a room with other sounds in it, and with a child who has her own words."""

import numpy as np
import pytest

from tests.support.rates import assert_rate
from voice_game.audio.files import write_wav
from voice_game.audio.samples import RATE
from voice_game.simulation.room import Room
from voice_game.simulation.signals import clap, household_noise

PICKER = {"players": [{"name": "Mia", "age": 4, "pick_by_sound": True}]}
TALK = {"talk": 12, "soft talk": 20}
NOISES = {
    "clock": lambda chance: (clap()[: RATE // 30], 1),
    "dishes": lambda chance: (
        household_noise(chance.choice(["clink", "knock", "rustle"]), chance.integers(9)),
        chance.uniform(1, 4),
    ),
    "barking": lambda chance: (bark(chance), chance.choice([1, 1, 3, 6])),
}


def bark(chance):
    """A rough note that falls quickly."""
    time = np.arange(RATE // 5) / RATE
    note = (chance.uniform(400, 550) * time - 500 * time**2) % 1 - 0.5
    rough = np.convolve(note + chance.normal(0, 0.2, len(time)), np.hanning(9), "same")
    return (rough * np.hanning(len(time)) / 8).astype(np.float32)


def room_with(noise, folder):
    if noise in TALK:
        return Room(talk_db=TALK[noise])
    chance = np.random.default_rng(0)
    sounds = (NOISES[noise](chance) for _ in range(30))
    spaced = [np.pad(sound, (0, round(every * RATE) - len(sound))) for sound, every in sounds]
    write_wav(folder / "noise.wav", np.concatenate(spaced))
    return Room(background=folder / "noise.wav", background_db=12)


@pytest.mark.parametrize("noise", ["talk", *NOISES])
def test_the_room_never_picks_for_her_and_the_speaker_falls_asleep(voice_game, noise, tmp_path):
    game = voice_game.start("doggone", "Mia", settings=PICKER, room=room_with(noise, tmp_path))
    replies = [game.opening]
    while not replies[-1].state.startswith("asleep") and replies[-1].ended < 400:
        replies.append(game.stay_silent(10))
    assert sum(reply.moves for reply in replies) == 0
    assert replies[-1].state.startswith("asleep")


def test_a_knock_over_a_running_tap_picks_only_if_it_is_made_again(voice_game):
    game = voice_game.start("doggone", "Mia", settings=PICKER, room=Room(snr_db=12))
    assert game.clap().says("was that you")
    assert game.wait().says("make your noise")
    assert game.clap().says("you picked")


def test_once_a_noise_has_proved_to_be_steady_one_clap_is_enough(voice_game):
    game = voice_game.start("doggone", "Mia", settings=PICKER, room=Room(snr_db=12))
    while game.say("Repeat").ended < 65:
        pass
    assert game.clap().says("you picked")


@pytest.mark.parametrize("noise", ["soft talk", "clock"])
def test_her_own_clap_still_picks(voice_game, noise, tmp_path):
    game = voice_game.start("doggone", "Mia", settings=PICKER, room=room_with(noise, tmp_path))
    game.wait()
    assert game.clap().says("you picked")


def test_an_answer_that_follows_her_own_question_is_taken(voice_game):
    def is_played(voice):
        game = voice_game.start("doggone", "Mia", level="easy", seed=4, voice=voice)
        game.say("What's a husky?")
        return game.say("Poodle").intent == "play"

    assert_rate(0.88, is_played)
