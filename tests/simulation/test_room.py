"""The simulated room is what it says it is."""

import numpy as np
import pytest
from pyroomacoustics.experimental import measure_rt60

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, silence
from voice_game.simulation.air import Air
from voice_game.simulation.signals import active_level, noise_like
from voice_game.simulation.voices import synthetic_voice
from voice_game.testing import Room

PHRASE = "We need milk, bread and some washing powder."


def decibels(louder, quieter):
    return 20 * np.log10(active_level(louder) / active_level(quieter))


def microphone(room, *, player=None, speaker=None, seconds=4):
    narration = resample(synthetic_voice().say(PHRASE), RATE, SPEAKER_RATE)
    played = np.zeros(seconds * SPEAKER_RATE, np.float32)
    if speaker:
        played[: len(narration)] = narration
    air = Air(room, narration, None)
    if player:
        air.add([synthetic_voice().say(PHRASE)])
    return np.concatenate([air.microphone(block, RATE) for block in np.split(played, seconds)])


@pytest.mark.parametrize("key", ["snr_db", "talk_db", "echo_db"])
def test_each_sound_is_as_far_below_the_player_as_stated(key):
    voice = microphone(Room(distance=3), player=True)
    other = microphone(Room(distance=3, **{key: 10}), speaker=True, seconds=30)
    assert decibels(voice, other) == pytest.approx(10, abs=1)


def test_a_room_has_no_sound_that_was_not_asked_for():
    assert not microphone(Room(), speaker=True).any()


def test_twice_as_far_is_six_decibels_quieter_without_reverberation():
    near, far = (microphone(Room(distance, rt60=0), player=True) for distance in (1, 2))
    assert decibels(near, far) == pytest.approx(6, abs=0.5)


@pytest.mark.parametrize("rt60", [0.2, 0.5])
def test_a_sound_dies_away_in_the_stated_time(rt60):
    click = silence(0.01)
    click[0] = 1
    response = Room(distance=3, rt60=rt60).carry(click)
    assert measure_rt60(response, RATE, decay_db=20) == pytest.approx(rt60, rel=0.2)


def test_a_moment_of_noise_can_be_drawn_out_at_its_level():
    moment = microphone(Room(snr_db=10))[: RATE // 4]
    assert decibels(noise_like(moment), moment) == pytest.approx(0, abs=1)
    assert not noise_like(silence(0.25)).any()


def test_the_seed_decides_the_samples():
    first, again, other = (microphone(Room(snr_db=10, seed=n), player=True) for n in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other, atol=1e-3)
