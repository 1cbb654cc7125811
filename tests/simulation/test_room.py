"""The simulated room is what it says it is."""

import numpy as np
import pytest
import soundfile
from pyroomacoustics.experimental import measure_rt60

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, silence
from voice_game.simulation.air import Air
from voice_game.simulation.signals import Feed, active_level, noise_like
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


def test_a_measured_response_takes_the_place_of_the_shoebox(tmp_path):
    response = silence(1)
    response[[3000, 3000 + RATE // 2]] = 0.01, 0.005  # A long wait, and then one echo.
    soundfile.write(tmp_path / "room.wav", response, RATE, "FLOAT")
    carried = Room(distance=5, response=tmp_path / "room.wav").carry(np.ones(1, np.float32))
    direct, echo = np.flatnonzero(np.abs(carried) > 0.01)
    assert (direct < RATE // 100, echo - direct) == (True, RATE // 2)
    assert carried[[direct, echo]] == pytest.approx([0.894, 0.447], abs=0.01)


def test_a_folder_of_recordings_plays_throughout_each_at_the_stated_level(tmp_path):
    for hertz, size in ((500, 0.5), (2000, 0.01)):
        tone = size * np.sin(2 * np.pi * hertz * np.arange(3 * RATE) / RATE)
        soundfile.write(tmp_path / f"{hertz}.FLAC", tone, RATE)
    (tmp_path / "README.md").write_text("Two tones.")
    heard = microphone(Room(background=tmp_path, background_db=12), seconds=20)
    voice = microphone(Room(), player=True)
    assert [decibels(voice, second) for second in np.split(heard, 20)] == pytest.approx(
        [12] * 20, abs=1
    )
    assert {np.abs(np.fft.rfft(second)).argmax() for second in np.split(heard, 20)} == {500, 2000}


def test_a_sound_in_blocks_is_carried_as_it_would_be_whole():
    room, sound = Room(distance=2), synthetic_voice().say(PHRASE)
    feed, whole = Feed(np.array_split(sound, 7), room.carry), room.carry(sound)
    taken = np.concatenate([feed.take(1000) for _ in range(len(whole) // 1000 + 1)])
    assert np.allclose(taken[: len(whole)], whole, atol=1e-5)
    assert not len(feed.ahead)


def test_a_noise_gate_sends_exact_zeros_until_somebody_speaks():
    room = Room(snr_db=25, gate_db=15)
    assert not microphone(room).any()
    open_all_the_time = microphone(Room(snr_db=25), player=True)
    assert decibels(microphone(room, player=True), open_all_the_time) == pytest.approx(0, abs=1)


def test_automatic_gain_brings_up_the_room_in_a_silence():
    plain, pumped = (microphone(Room(snr_db=30, auto_gain=on))[-RATE:] for on in (False, True))
    assert decibels(pumped, plain) > 25


@pytest.mark.parametrize("fault", ["dead", "hissing", "opposed"])
def test_a_faulty_second_channel_is_put_right_as_in_live_play(fault):
    said = np.concatenate([silence(1), synthetic_voice().say(PHRASE)])
    good, faulty = (Room(second_channel=each).hear(said) for each in (None, fault))
    assert np.abs(faulty - good)[2 * RATE :].max() < 0.02 * np.abs(good).max()


def test_until_somebody_speaks_a_hissing_one_is_averaged_in_as_far_below_the_player_as_stated():
    voice = microphone(Room(), player=True)
    hiss = microphone(Room(second_channel="hissing", hiss_db=20))
    assert decibels(voice / 2, hiss) == pytest.approx(20, abs=1)
