"""A turn's speech can be held and taken up again."""

import numpy as np

from voice_game.core.turn import Cue, Delivery, Say
from voice_game.turn_taking.playback import Playback

LENGTH = 1000


class Counting:
    """Every part sounds as the numbers from 1 to LENGTH."""

    def __init__(self, not_ready=0):
        self._not_ready = not_ready

    def chunks(self, part, delivery):
        yield from [np.zeros(0, np.float32)] * self._not_ready
        yield np.arange(1, LENGTH + 1, dtype=np.float32)


def read(playback, frames):
    return [sample for sound in playback.read(frames) for sample in sound.samples]


def test_a_held_sentence_fades_out_and_later_starts_again():
    playback = Playback(Counting(), [Say("One.")], Delivery())
    read(playback, 500)
    fade = playback.hold().samples
    assert (fade[0], fade[-1]) == (501, 0)
    assert read(playback, 500) == []
    assert not playback.finished
    playback.release()
    assert read(playback, 2) == [1, 2]


def test_a_cue_is_not_held():
    playback = Playback(Counting(), [Cue.RIGHT], Delivery())
    read(playback, 500)
    assert playback.hold() is None
    assert read(playback, 1) == [501]


def test_a_voice_that_is_not_ready_does_not_end_the_turn():
    playback = Playback(Counting(not_ready=1), [Say("One.")], Delivery())
    assert read(playback, 10) == []
    assert not playback.finished
    assert len(read(playback, 2 * LENGTH)) == LENGTH
    assert playback.finished
