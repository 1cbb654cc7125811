"""None of the speaker's own voice reaches the listener, whatever the hardware does."""

import random

import numpy as np
import pytest

from tests.support.echo import Recorder, commands, narrating, until_sentence_ends
from voice_game import speaking
from voice_game.core.turn import Turn
from voice_game.devices.audio_files import RATE
from voice_game.testing.bench.barge_in.calls import call, race, reading
from voice_game.testing.bench.barge_in.games import Tally, play_games
from voice_game.testing.bench.barge_in.hardware import Setup
from voice_game.testing.bench.barge_in.rig import Rig, UncancelledRig

ROOM_NOISE = 0.005  # The rig's noise stays under this RMS, and its echo is ten times more.

HARDWARE = {
    "usual": Setup(),
    "clipping microphone": Setup(echo_db=-25),
    "overdriven": Setup(overdrive=20),
    "very late": Setup(delay=0.9),
    "across the room": Setup(across_room=True, delay=0.3),
}
UNFIT = {"overdriven": Setup(overdrive=20), "jumping delay": Setup(delay=0.25, slip_every=1.1)}


def turn_knob(gain):
    return lambda rig: setattr(rig.hardware, "knob", gain)


def reopen(rig):
    rig.hardware.slip(0.15)
    rig.duplex.lose_sync()


def drop_microphone_samples(rig):
    rig.hardware.microphone(rig.duplex.play(3 * speaking.RATE), 3 * RATE)


def doze(rig):
    """The speaker takes no samples, while the microphone goes on."""
    rig.duplex.begin(Turn((), race()))
    list(rig.run(2))
    rig.duplex.capture(np.zeros(5 * RATE, np.float32))
    rig.begin(reading(random.Random(2)))


MISHAPS = {
    "turned up": (Setup(), turn_knob(4)),
    "turned down": (Setup(), turn_knob(0.2)),
    "switched on late": (Setup(echo_db=80), turn_knob(10_000)),
    "headphones plugged in": (Setup(), turn_knob(0)),
    "samples lost": (Setup(), lambda rig: rig.hardware.slip(-0.02)),
    "speaker stalled": (Setup(), lambda rig: rig.hardware.slip(0.25)),
    "microphone stalled": (Setup(), drop_microphone_samples),
    "speaker dozed": (Setup(snr_db=None), doze),
    "reopened": (Setup(), reopen),
}


@pytest.mark.parametrize("setup", HARDWARE.values(), ids=HARDWARE)
def test_from_the_first_word_the_listener_gets_only_the_rooms_noise(setup):
    ear = Recorder()
    list(narrating(setup, ear=ear).run(6))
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


@pytest.mark.parametrize("setup", [Setup(), Setup(None, talk_db=20)], ids=["echo", "television"])
def test_good_hardware_is_not_blamed(setup, caplog):
    list(narrating(setup, ear=Recorder()).run(10))
    assert not caplog.records


def test_a_game_gives_commands_only_without_the_canceller():
    ours, uncancelled = Tally(), Tally()
    play_games(Rig(Setup()), 40, random.Random(1), ours)
    rig = UncancelledRig(Setup())
    rig.begin(reading(random.Random(1)))
    uncancelled.commands = len(commands(rig.run(12)))
    assert (ours.commands, ours.other_sounds, ours.pauses) == (0, 0, 0)
    assert uncancelled.commands
