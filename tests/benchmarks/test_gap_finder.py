"""The slow-machine benchmark counts gaps in speech, so it must be able to find one."""

from types import SimpleNamespace

import numpy as np
import pytest

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE
from voice_game.benchmarks import slow_machine
from voice_game.core.turn import Delivery, Say
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.voices import espeak_voice


@pytest.mark.parametrize("gap", [0, RATE // 100])
def test_a_gap_of_a_hundredth_of_a_second_is_measured(gap):
    text = "You can play spotted or poodle."
    (sound,) = Renderer(espeak_voice()).chunks(Say(text), Delivery(slow_machine.SPEED, 0.7))
    sound = resample(sound, SPEAKER_RATE)
    played = np.pad(np.insert(sound, len(sound) // 2, np.zeros(gap)), RATE)
    speaker = SimpleNamespace(samples=lambda since: played)
    assert slow_machine.stretches_of({"text": text, "at": 0}, speaker) == [
        pytest.approx(gap, abs=2)
    ]
