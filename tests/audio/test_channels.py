"""Several channels become one, live and in files, whatever is wrong with one of them."""

import numpy as np
import pytest
import soundfile

from voice_game.audio.channels import ChannelMixer
from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import FRAME, RATE, silence
from voice_game.simulation.signals import SPEECH_LEVEL, at_level
from voice_game.simulation.voices import synthetic_voice

LEAD = 2  # Seconds before anybody speaks.
SETTLED = slice(round((LEAD + 0.4) * RATE), None)
ROOM = SPEECH_LEVEL / 100

FAULTS = {  # Each channel's gain, and the level of its own noise.
    "hissing left": [(1, SPEECH_LEVEL), (1, ROOM)],
    "only hiss on the right": [(1, ROOM), (0, 3 * SPEECH_LEVEL)],
    "opposed": [(1, ROOM), (-1, ROOM)],
    "exactly opposed": [(1, 0), (-1, 0)],
    "dead": [(0, 0), (1, ROOM)],
    "dead but for its converter": [(1, ROOM), (0, ROOM / 10)],
    "one of each": [(0, 0), (1, ROOM), (1, SPEECH_LEVEL), (-1, ROOM), (1, ROOM)],
}


@pytest.fixture(scope="module")
def voice():
    said = synthetic_voice("slt").say("Found it, caterpillar! I think that it is the green one.")
    return np.concatenate([silence(LEAD), at_level(said), silence(1)])


def noise(length, level, seed=0):
    return np.random.default_rng(seed).standard_normal(length, np.float32) * np.float32(level)


def recorded(voice, channels):
    columns = [gain * voice + noise(len(voice), hiss, n) for n, (gain, hiss) in enumerate(channels)]
    return np.stack(columns, axis=1)


def live(frames):
    mixer = ChannelMixer()
    blocks = np.split(frames, range(FRAME, len(frames), FRAME))
    return np.concatenate([mixer.mix(block, RATE) for block in blocks])


def error(mixed, voice):
    """Nobody can tell which of two opposed channels is the right way up."""
    return min((mixed - voice).std(), (mixed + voice).std())


@pytest.mark.parametrize("channels", FAULTS.values(), ids=FAULTS)
def test_live_a_fault_is_put_right_within_the_first_word(voice, channels):
    assert error(live(recorded(voice, channels))[SETTLED], voice[SETTLED]) < 1.5 * ROOM


@pytest.mark.parametrize("channels", FAULTS.values(), ids=FAULTS)
def test_in_a_file_it_is_right_from_the_start(voice, channels, tmp_path):
    frames = resample(recorded(voice, channels), RATE, 32_000)
    soundfile.write(tmp_path / "faulty.wav", frames, 32_000, "FLOAT")
    assert error(read_audio(tmp_path / "faulty.wav"), voice) < 0.05 * SPEECH_LEVEL


@pytest.mark.parametrize(("gain", "hiss", "lag"), [(1, 1, 0), (0.4, 1, 0), (3, 3, 0), (1, 1.4, 5)])
def test_ordinary_stereo_is_the_plain_average(voice, gain, hiss, lag):
    frames = recorded(voice, [(1, ROOM), (gain, hiss * ROOM)])
    frames[:, 1] = np.roll(frames[:, 1], lag)
    assert np.allclose(live(frames), frames.mean(axis=1), atol=1e-7)


def test_somebody_on_a_channel_that_seemed_dead_loses_no_syllable(voice):
    turns = [recorded(voice, [(side, ROOM), (1 - side, ROOM)]) for side in (1, 0)]
    second = live(np.concatenate(turns))[len(voice) :]
    onset = slice(LEAD * RATE, SETTLED.start)
    assert second[onset] @ voice[onset] >= 0.49 * voice[onset] @ voice[onset]


def test_a_crackle_is_not_preferred_to_a_noisy_room(voice):
    frames = recorded(voice, [(1, SPEECH_LEVEL / 5), (0, 0)])
    frames[::2000, 1] = 0.01
    assert live(frames)[SETTLED] @ voice[SETTLED] > 0.9 * voice[SETTLED] @ voice[SETTLED]


def test_a_channel_that_stops_hissing_is_used_again(voice):
    mended = recorded(np.tile(voice, 2), [(1, ROOM), (1, ROOM)])
    mixed = live(np.concatenate([recorded(voice, FAULTS["hissing left"]), mended]))
    assert np.allclose(mixed[-RATE:], mended[-RATE:].mean(axis=1), atol=1e-7)


def test_a_change_makes_no_click():
    swell = np.linspace(0, 0.5, RATE, dtype=np.float32)
    hum = np.pad(np.cos(np.arange(RATE, dtype=np.float32) * np.pi / 80) * swell, (RATE, 0))
    frames = recorded(hum, [(1, 1e-5), (-1, 1e-5)])
    mixed = live(frames)
    assert error(mixed[-FRAME:], hum[-FRAME:]) < 1e-4
    steps = [np.abs(np.diff(x, prepend=0)).reshape(-1, FRAME).max(axis=1) for x in (mixed, hum)]
    assert (steps[0] < 1.2 * steps[1] + 1e-4).all()


def test_a_fault_that_comes_and_goes_is_not_chased(voice):
    talk = np.concatenate([silence(1), np.resize(voice[LEAD * RATE : -RATE], 20 * RATE)])
    frames = recorded(talk, [(1, ROOM), (1, ROOM)])
    frames[:, 1] *= np.resize(np.float32([-1, -1, -1, 1]).repeat(RATE // 2), len(talk))
    averaged = np.isclose(live(frames), frames.mean(axis=1), atol=1e-7)
    changes = np.count_nonzero(np.diff(averaged.reshape(-1, FRAME).all(axis=1)))
    assert 1 <= changes <= 3  # The fault came and went 20 times.


def test_samples_that_are_not_numbers_do_no_lasting_harm(voice):
    frames = recorded(voice, FAULTS["opposed"])
    frames[1000], frames[2000] = np.nan, np.inf
    assert error(live(frames)[SETTLED], voice[SETTLED]) < 1.5 * ROOM
