"""None of the speaker's own voice reaches the listener, whatever the hardware does."""

import random

import numpy as np
import pytest

from tests.support.echo import Recorder, commands, narrating, until_sentence_ends
from voice_game.audio.samples import RATE, SPEAKER_RATE
from voice_game.benchmarks.barge_in.rig import HardwareSpec, Rig, UncancelledRig
from voice_game.benchmarks.barge_in.trials import OwnVoiceCount, call, play_games, race, reading
from voice_game.core.events import Audible
from voice_game.core.turn import Turn

ROOM_NOISE = 0.005  # The rig's noise stays under this RMS, and its echo is ten times more.

HARDWARE = {
    "usual": HardwareSpec(),
    "clipping microphone": HardwareSpec(echo_db=-25),
    "overdriven": HardwareSpec(overdrive=20),
    "very late": HardwareSpec(delay=0.9),
    "across the room": HardwareSpec(across_room=True, delay=0.3),
}
UNFIT = {
    "overdriven": HardwareSpec(overdrive=20),
    "jumping delay": HardwareSpec(delay=0.25, slip_every=1.1),
}


def turn_knob(gain):
    return lambda rig: setattr(rig.hardware, "knob", gain)


def reopen(rig):
    rig.hardware.slip(0.15)
    rig.duplex.lose_sync()


def drop_microphone_samples(rig):
    rig.hardware.microphone(rig.duplex.play(3 * SPEAKER_RATE), 3 * RATE)


def doze(rig):
    """The speaker takes no samples, while the microphone goes on."""
    rig.duplex.begin(Turn((), race()))
    list(rig.run(2))
    rig.duplex.capture(np.zeros(5 * RATE, np.float32))
    rig.begin(reading(random.Random(2)))


MISHAPS = {
    "turned up": (HardwareSpec(), turn_knob(4)),
    "turned down": (HardwareSpec(), turn_knob(0.2)),
    "switched on late": (HardwareSpec(echo_db=80), turn_knob(10_000)),
    "headphones plugged in": (HardwareSpec(), turn_knob(0)),
    "samples lost": (HardwareSpec(), lambda rig: rig.hardware.slip(-0.02)),
    "speaker stalled": (HardwareSpec(), lambda rig: rig.hardware.slip(0.25)),
    "microphone stalled": (HardwareSpec(), drop_microphone_samples),
    "speaker dozed": (HardwareSpec(snr_db=None), doze),
    "reopened": (HardwareSpec(), reopen),
}


@pytest.mark.parametrize("setup", HARDWARE.values(), ids=HARDWARE)
def test_from_the_first_word_the_listener_gets_only_the_rooms_noise(setup):
    ear = Recorder()
    list(narrating(setup, listener=ear).run(6))
    assert 0 < ear.loudest < ROOM_NOISE


@pytest.mark.parametrize(("setup", "mishap"), MISHAPS.values(), ids=MISHAPS)
def test_a_change_in_the_echo_is_no_command_and_calls_are_soon_heard_again(setup, mishap):
    rig = narrating(setup)
    list(rig.run(3))
    mishap(rig)
    assert list(rig.run(4)) == []
    assert call(rig, "tiger", "woman").heard


@pytest.mark.parametrize("setup", UNFIT.values(), ids=UNFIT)
def test_unfit_hardware_is_noticed_and_it_listens_between_sentences(setup, caplog):
    rig = narrating(setup)
    assert commands(rig.run(12)) == []
    assert caplog.text.count("listens between sentences") == 1
    rig.begin(reading(random.Random(2)))
    until_sentence_ends(rig)
    list(rig.run(setup.delay + 0.1))  # Later than the usual gap would allow.
    assert rig.last_sound < rig.now() - 0.35
    made = call(rig, "tiger", "woman")
    assert made.heard
    assert made.stopped == 0


@pytest.mark.parametrize(
    "setup", [HardwareSpec(), HardwareSpec(None, talk_db=20)], ids=["echo", "television"]
)
def test_good_hardware_is_not_blamed(setup, caplog):
    list(narrating(setup, listener=Recorder()).run(10))
    assert not caplog.records


def test_a_game_is_heard_only_without_the_canceller():
    ours = OwnVoiceCount()
    play_games(Rig(HardwareSpec()), 40, random.Random(1), ours)
    rig = UncancelledRig(HardwareSpec())
    rig.begin(reading(random.Random(1)))
    assert (ours.commands, ours.other_sounds, ours.pauses) == (0, 0, 0)
    assert any(isinstance(event, Audible) for event in rig.run(12))
