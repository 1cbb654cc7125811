"""Calls over the narration, and commands that the speaker takes from its own voice.

All of it is simulated: the real voice, echo gate and listener run in a pyroomacoustics living room
that rings for 0.35 s, with noise 30 dB under the player, who is 1.5 m away. The echo arrives after
80 ms and is as loud as the player, unless a row says otherwise.

Calls. Nine synthetic voices call "found it" and an animal, each in the middle of a sentence, one to
five seconds into a card. A call is right at once if the listener gives that animal with no check,
and heard if it does so with or without one. The stop runs from the call's first sound to the last
that the sound card is given; the `latency` benchmark adds a card's own buffers. The baseline is the
same listener with no canceller.

Own voice. Cadomino and Doggone are played by typed moves, with help and changes of speed and volume
among them, so that anything heard is the speaker itself. The hour is shared equally among all the
kinds of hardware, and each begins with a canceller that knows nothing. The baseline, with no
canceller, is scaled up from two minutes.
"""

import dataclasses
import logging
import random

import numpy as np

from voice_game.benchmarks.barge_in.rig import HardwareSpec, Rig, UncancelledRig
from voice_game.benchmarks.barge_in.trials import Call, OwnVoiceCount, calls, play_games
from voice_game.benchmarks.figure import Figure

_OTHER_HARDWARE = {
    "no echo": HardwareSpec(echo_db=None),
    "echo 20 dB louder": HardwareSpec(echo_db=-20),
    "distorting speaker": HardwareSpec(overdrive=4),
    "clocks 100 ppm apart": HardwareSpec(drift=100),
    "speaker across the room, 0.35 s late": HardwareSpec(delay=0.35, across_room=True),
    "badly overdriven speaker (falls back)": HardwareSpec(overdrive=20),
    "delay that keeps jumping (falls back)": HardwareSpec(delay=0.25, slip_every=1.5),
}
_ROOMS = 3
_HOUR = 3600


def run(quick: bool) -> list[Figure]:
    gate_log = logging.getLogger("voice_game.hearing.echo")
    level = gate_log.level
    gate_log.setLevel(logging.ERROR)  # Its advice is for a parent.
    try:
        return [*_call_figures(3 if quick else 20), *_own_voice_figures(160 if quick else _HOUR)]
    finally:
        gate_log.setLevel(level)


def _call_figures(count: int) -> list[Figure]:
    usual = [
        call for seed in range(_ROOMS) for call in _calls(Rig(HardwareSpec(seed=seed)), count, seed)
    ]
    uncancelled = _calls(UncancelledRig(HardwareSpec()), count, 0)
    median, slow = map(float, np.percentile([call.stopped for call in usual], (50, 95)))
    of_all = f"Of {len(usual)} calls"
    figures = [
        Figure(f"{of_all}, right at once", _at_once(usual), "%", baseline=_at_once(uncancelled)),
        Figure(f"{of_all}, heard", _heard(usual), "%", at_least=90, baseline=_heard(uncancelled)),
        Figure("Narration stops, median", median, "s", at_most=0.3),
        Figure("Narration stops, 95th percentile", slow, "s", at_most=0.3),
    ]
    for name, spec in _OTHER_HARDWARE.items():
        made = _calls(Rig(spec), count, 0)
        figures.append(Figure(f"Of {count} calls, right at once: {name}", _at_once(made), "%"))
        figures.append(Figure(f"Of {count} calls, heard: {name}", _heard(made), "%"))
    return figures


def _own_voice_figures(seconds: float) -> list[Figure]:
    ours, uncancelled = OwnVoiceCount(), OwnVoiceCount()
    specs = [HardwareSpec(), *_OTHER_HARDWARE.values()]
    for seed, spec in enumerate(specs):
        rig = Rig(dataclasses.replace(spec, seed=seed % _ROOMS))
        play_games(rig, seconds / len(specs), random.Random(seed), ours)
    play_games(UncancelledRig(HardwareSpec()), max(seconds / 30, 20), random.Random(0), uncancelled)
    baseline = uncancelled.commands * ours.seconds / uncancelled.seconds
    during = f"in {ours.seconds / 60:.0f} minutes"
    return [
        Figure(
            f"Commands from its own voice {during}", ours.commands, at_most=0, baseline=baseline
        ),
        Figure(f"Other sounds taken from it {during}", ours.other_sounds),
        Figure(f"Needless pauses {during}", ours.pauses),
    ]


def _calls(rig: Rig, count: int, seed: int) -> list[Call]:
    return list(calls(rig, count, random.Random(seed)))


def _heard(made: list[Call]) -> float:
    return 100 * sum(call.heard for call in made) / len(made)


def _at_once(made: list[Call]) -> float:
    return 100 * sum(call.at_once for call in made) / len(made)
