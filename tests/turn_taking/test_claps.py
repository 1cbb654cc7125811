"""Claps of many shapes, soon after a question, through the echo gate and the listener."""

from dataclasses import replace

import numpy as np
import pytest

from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.barge_in.rig import HardwareSpec, Rig, shared_parts
from voice_game.benchmarks.barge_in.trials import race
from voice_game.core.events import Clap, SpeechEnded, Understood
from voice_game.core.turn import Cue, PieceSound, Say, Turn


def burst(seconds, peak, decay=np.inf, band=(0, RATE)):
    time = np.arange(round(seconds * RATE)) / RATE
    spectrum = np.fft.rfft(np.random.default_rng(1).standard_normal(len(time)))
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    noise = np.fft.irfft(spectrum * (hertz >= band[0]) * (hertz <= band[1])) * np.exp(-time / decay)
    return (noise * peak / np.abs(noise).max()).astype(np.float32)


def twice(sound, gap):
    return np.concatenate((sound, silence(gap), sound))


CLAPS = {
    "a click": burst(0.01, 0.5),
    "short and flat": burst(0.03, 0.5),
    "short and quiet": burst(0.05, 0.15, decay=0.008),
    "long and flat": burst(0.2, 0.5),
    "long, flat and double": twice(burst(0.15, 0.2), 0.3),
    "ringing and double": twice(burst(0.4, 0.6, decay=0.08, band=(700, 2500)), 0.3),
    "cupped hands": burst(0.12, 0.4, decay=0.04, band=(100, 900)),
}
DELAYS = (0.1, 0.3, 1, 2)
ROOMS = {
    "digital silence": HardwareSpec(echo_db=None, snr_db=None, rt60=0),
    "room noise": HardwareSpec(echo_db=None, rt60=0),
    "echo": HardwareSpec(),
}


def ask(rig, *ending, picking):
    intent_filter = replace(race(), any_sound=picking)
    rig.begin(Turn((Say("Is it the tiger?"), *ending), intent_filter, shared_parts().delivery))
    assert rig.next_event() == SpeechEnded()


def started(setup):
    rig = Rig(setup)
    ask(rig, picking=False)
    list(rig.run(1))
    return rig


@pytest.mark.parametrize("picking", [True, False], ids=["picking", "open question"])
@pytest.mark.parametrize("room", ROOMS)
def test_a_clap_of_any_shape_soon_after_the_question_counts(room, picking):
    rig = started(ROOMS[room])
    for index, (shape, sound) in enumerate(CLAPS.items(), list(ROOMS).index(room)):
        list(rig.run(10))  # Just after louder noises, a soft one may be the room's.
        ask(rig, Cue.SPEAK_NOW, picking=picking)
        assert list(rig.run(DELAYS[index % len(DELAYS)])) == []
        rig.hardware.say(sound)
        events = list(rig.run(len(sound) / RATE + (0.8 if picking else 2)))
        assert events, shape
        assert events[0] == Clap() or (picking and not isinstance(events[0], Understood)), shape


@pytest.mark.parametrize(
    "setup",
    [
        HardwareSpec(echo_db=-20),
        HardwareSpec(overdrive=20),
        HardwareSpec(delay=0.4, across_room=True),
    ],
    ids=["loud", "overdriven", "late and far"],
)
def test_the_speakers_own_last_sound_never_picks(setup):
    rig = started(setup)
    for ending in ((), (Cue.SPEAK_NOW,), (Cue.HEARD,), (Cue.RUSTLE,), (PieceSound("dog.bulldog"),)):
        ask(rig, *ending, picking=True)
        assert list(rig.run(1.5)) == [], ending


def test_a_loose_noise_long_after_the_question_is_ignored():
    rig = started(HardwareSpec())
    list(rig.run(5))
    rig.hardware.say(CLAPS["long and flat"])
    assert Clap() not in rig.run(2.5)
