"""The narration runs on while somebody talks, as it does through chatter."""

import functools

import numpy as np
import pytest

from voice_game.audio.resampling import resample
from voice_game.audio.samples import FRAME, RATE, SPEAKER_RATE, silence
from voice_game.benchmarks.barge_in.rig import Hardware, HardwareSpec
from voice_game.hearing.echo.gate import EchoGate
from voice_game.simulation.signals import at_level, gain
from voice_game.simulation.voices import synthetic_voice

SECONDS = 10
NARRATION = (
    "Start at the owl, and stop on pink. Tiger and zebra. Crab and panda. Snail and squirrel. "
    "Penguin and lion. Chicken and deer. Which animal is waiting at the end of the line?"
)
TALK = (
    "We need milk and bread and some washing powder before the shops shut, and then your brother "
    "has to be fetched from swimming, so would you please go and look for your other shoe now"
)


@functools.cache
def spoken(text, voice):
    return np.resize(at_level(synthetic_voice(voice).say(text)), SECONDS * RATE)


def run(spec, talk_db=None, start=0):
    """The gate, whether it ever fell back, what it passed, and the talk as it arrived."""
    narration = resample(2 * spoken(NARRATION, "man"), RATE, SPEAKER_RATE)
    hardware, gate = Hardware(spec, narration), EchoGate(SPEAKER_RATE, barge_in=True)
    talk = None
    if talk_db is not None:
        said = spoken(TALK, "slt") * np.float32(gain(talk_db))
        talk = hardware.say(np.concatenate([silence(start), said]))
    passed, fell_back = [], False
    for played in narration.reshape(-1, SPEAKER_RATE // 50):
        gate.played(played, True)
        passed.append(gate.process(hardware.microphone(played, FRAME), in_utterance=False))
        fell_back |= gate.between_sentences
    return gate, fell_back, np.concatenate(passed), talk


@pytest.mark.parametrize(("talk_db", "start"), [(-6, 3), (0, 3), (12, 3), (0, 0), (12, 0)])
def test_long_talk_is_passed_on_and_not_blamed_on_the_speaker(talk_db, start):
    gate, fell_back, passed, talk = run(HardwareSpec(drift=120), talk_db, start)
    assert gate.echo_found
    assert not fell_back
    passed, talk = (sound[5 * RATE : 9 * RATE] for sound in (passed, talk))
    assert (passed - talk).std() < 0.4 * talk.std()


def test_nor_is_soft_talk_that_never_pauses_and_is_partly_taken_for_the_rooms_noise():
    gate, fell_back, *_ = run(HardwareSpec(drift=120), talk_db=-6)
    assert (gate.echo_found, fell_back) == (True, False)


@pytest.mark.parametrize("drift", [-300, 300])
def test_clocks_far_apart_are_followed_from_the_first_sentence(drift):
    _, fell_back, passed, _ = run(HardwareSpec(drift=drift))
    assert not fell_back
    assert passed[: 9 * RATE].reshape(-1, RATE // 10).std(axis=1).max() < 0.005


def test_an_unfit_speaker_is_still_noticed_through_faint_talk():
    gate, *_ = run(HardwareSpec(overdrive=40), talk_db=-20)
    assert gate.between_sentences
