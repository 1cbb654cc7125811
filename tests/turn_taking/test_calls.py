"""A player talks over the speaker, with the real voice and recogniser."""

import random

import numpy as np
import pytest

from tests.support.echo import Recorder, commands, narrating, until_mid_sentence
from voice_game.audio.samples import RATE
from voice_game.benchmarks.barge_in.rig import HardwareSpec, Rig, shared_parts
from voice_game.benchmarks.barge_in.trials import call, race, reading
from voice_game.core.events import Clap, Recognition, SpeechEnded
from voice_game.core.turn import Cue, Pause, Say, Turn
from voice_game.simulation.signals import clap
from voice_game.simulation.voices import synthetic_voice

HARDWARE = {
    "as loud as the player": HardwareSpec(),
    "headphones": HardwareSpec(echo_db=None),
    "digital silence": HardwareSpec(echo_db=None, snr_db=None, rt60=0),
    "ten times louder": HardwareSpec(echo_db=-20),
    "distorting": HardwareSpec(overdrive=3),
    "two clocks": HardwareSpec(drift=150),
    "late and far": HardwareSpec(delay=0.4, across_room=True),
}


def turn(*speech, wait=None):
    return Turn(speech, race(), shared_parts().delivery, wait)


def say(rig, text, voice="rms"):
    return rig.hardware.say(synthetic_voice(voice).say(text))


@pytest.mark.parametrize("setup", HARDWARE.values(), ids=HARDWARE)
def test_a_call_stops_the_narration_and_is_heard(setup):
    rig = narrating(setup)
    assert list(rig.run(4)) == []
    until_mid_sentence(rig)
    made = call(rig, "tiger", "woman")
    assert made.heard
    assert made.stopped <= 0.3


@pytest.mark.parametrize("echo_db", [0, None])
def test_a_call_is_heard_over_the_very_first_sentence(echo_db):
    rig = narrating(HardwareSpec(echo_db))
    list(rig.run(0.7))
    assert call(rig, "tiger", "woman").heard


@pytest.mark.parametrize("echo_db", [0, None])
def test_a_player_with_the_narrators_own_voice_is_not_taken_for_its_echo(echo_db):
    rig = Rig(HardwareSpec(echo_db, rt60=0, snr_db=None))
    for animal in ("deer", "fish", "tiger"):
        rig.begin(turn(Say(f"Start here. Say found it, {animal}. Fish and frog. Snail and fish.")))
        list(rig.run(2.7))
        assert call(rig, animal, "man").heard


@pytest.mark.parametrize("barge_in", [True, False])
@pytest.mark.parametrize("ending", [(), (Cue.SPEAK_NOW,)], ids=["words", "cue"])
@pytest.mark.parametrize("echo_db", [0, None])
def test_an_answer_the_instant_the_question_ends_loses_no_syllable(barge_in, ending, echo_db):
    ear = Recorder()
    rig = Rig(HardwareSpec(echo_db), barge_in=barge_in, listener=ear)
    rig.begin(turn(Say("Start at the owl, and stop on pink. Which animal?"), *ending))
    assert rig.next_event() == SpeechEnded()
    start = round(rig.now() * RATE)
    said = say(rig, "deer, I think")[: RATE * 6 // 10].reshape(6, -1)
    list(rig.run(2))
    passed = ear.samples[start : start + said.size].reshape(said.shape)
    kept = (passed * said).sum(axis=1) / (said * said).sum(axis=1)
    assert kept.min() > 0.7


def test_with_barge_in_off_a_sentence_is_neither_cut_nor_listened_over():
    rig = Rig(HardwareSpec(), barge_in=False)
    rig.begin(turn(Say("Follow the animals through three pairs and then say the last one to me.")))
    list(rig.run(1))
    made = call(rig, "tiger", "woman")
    assert not made.heard
    assert made.stopped > 0.8


def test_a_clap_straight_after_the_question_is_heard():
    rig = Rig(HardwareSpec())
    rig.begin(turn(Say("Clap when you hear the one you want. The tiger.")))
    rig.next_event()
    list(rig.run(0.2))
    rig.hardware.say(clap())
    assert Clap() in rig.run(2)


def test_the_reply_to_a_call_starts_at_once_and_is_not_cut_by_the_calls_ringing():
    rig = narrating(HardwareSpec(rt60=0.6, snr_db=None))
    list(rig.run(3))
    say(rig, "found it, tiger")
    assert commands([rig.next_event()]) == [("found", {"animal": "tiger"})]
    rig.begin(turn(Say("Tiger! Who found it?")))
    rig.step(2)
    assert rig.last_sound == rig.now()
    while rig.duplex.speaking:
        rig.step()
        assert not rig.duplex.giving_way


def test_after_a_remark_for_somebody_else_the_cut_sentence_is_said_again():
    def seconds_to_finish(remark):
        rig = Rig(HardwareSpec())
        rig.begin(turn(Say("Start at the owl, and stop on pink, and find the helicopter.")))
        list(rig.run(2))
        if remark:
            say(rig, remark)
        assert SpeechEnded() in rig.run(15)
        return rig.now()

    assert 2 + 1 < seconds_to_finish("where are my socks") - seconds_to_finish(None) < 2 + 4


def test_a_television_delays_the_narrator_only_briefly():
    def seconds_to_read(talk_db):
        rig = Rig(HardwareSpec(talk_db=talk_db), listener=Recorder())
        rig.begin(reading(random.Random(1)))
        while rig.duplex.speaking and rig.now() < 60:
            rig.step(5)
        return rig.now()

    assert seconds_to_read(15) - seconds_to_read(None) < 10


def test_a_sentence_and_a_timer_both_wait_for_somebody_who_is_talking():
    for waiting in (
        turn(Say("Ready?"), Pause(2), Say("Robot says crab.")),
        turn(Say("Ready?"), wait=2),
    ):
        rig = Rig(HardwareSpec())
        rig.begin(waiting)
        list(rig.run(2))
        before = rig.last_sound
        say(rig, "I found it, it's the tiger")
        event = rig.next_event()
        assert isinstance(event, Recognition)
        assert rig.last_sound == before


def test_samples_that_are_not_numbers_do_not_spoil_the_canceller():
    rig = narrating(HardwareSpec())
    list(rig.run(2))
    rig.hardware.say(np.full(10, np.nan, np.float32))
    list(rig.run(3))
    until_mid_sentence(rig)
    assert call(rig, "tiger", "woman").heard
