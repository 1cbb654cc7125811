import itertools

import numpy as np
import pytest
from scipy.signal import spectrogram

from voice_game.audio.loudness import loudness
from voice_game.audio.samples import SPEAKER_RATE
from voice_game.core.turn import PLAYER_CUES, Cue, Delivery, Say
from voice_game.speaking.cues import cue_samples
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.voices import espeak_voice

THIRD_OCTAVES = 200 * 2 ** (np.arange(17) / 3)


def picture(cue):
    """The first second as the ear might take it: loudness by band and time, at unit length."""
    samples = np.pad(cue_samples(cue), (0, SPEAKER_RATE))[:SPEAKER_RATE]
    hertz, _, power = spectrogram(samples, SPEAKER_RATE, nperseg=1024, noverlap=512)
    bands = np.add.reduceat(power, np.searchsorted(hertz, THIRD_OCTAVES)) ** 0.5
    return bands.ravel() / np.linalg.norm(bands)


@pytest.fixture(scope="module")
def speech():
    chunks = Renderer(espeak_voice()).chunks(Say("Start at the tiger. Stop on blue."), Delivery())
    return np.concatenate(list(chunks))


@pytest.mark.parametrize("cue", Cue)
def test_as_loud_as_speech(cue, speech):
    assert abs(20 * np.log10(loudness(cue_samples(cue)) / loudness(speech))) < 1


@pytest.mark.parametrize("cue", Cue)
def test_never_clips_or_clicks(cue):
    samples = cue_samples(cue)
    assert np.abs(samples).max() < 0.96
    assert max(abs(samples[0]), abs(samples[-1]), abs(samples.mean())) < 0.005


@pytest.mark.parametrize("cue", Cue)
def test_lies_where_a_small_loudspeaker_works_and_is_not_shrill(cue):
    samples = cue_samples(cue)
    power = np.abs(np.fft.rfft(samples)) ** 2
    hertz = np.fft.rfftfreq(len(samples), 1 / SPEAKER_RATE)
    assert power[(hertz > 250) & (hertz < 6000)].sum() > 0.9 * power.sum()


def test_no_two_are_alike():
    pictures = {cue: picture(cue) for cue in Cue}
    pairs = itertools.combinations(Cue, 2)
    assert [(a, b) for a, b in pairs if pictures[a] @ pictures[b] > 0.7] == []


def test_those_heard_on_every_turn_are_brief():
    def seconds(cue):
        return len(cue_samples(cue)) / SPEAKER_RATE

    assert max(seconds(Cue.SPEAK_NOW), seconds(Cue.HEARD)) <= 0.1
    assert max(map(seconds, PLAYER_CUES)) <= 0.5
