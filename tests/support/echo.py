"""The echo rig with a listener that only keeps what it is given."""

import random

import numpy as np

from voice_game.benchmarks.barge_in.rig import Rig
from voice_game.benchmarks.barge_in.trials import reading
from voice_game.core.events import Understood


class Recorder:
    in_utterance = False

    def __init__(self):
        self._blocks = [np.zeros(0, np.float32)]

    def listen(self, intent_filter):
        pass

    def question_ended(self):
        pass

    def feed(self, samples):
        self._blocks.append(samples.copy())
        return []

    @property
    def samples(self):
        return np.concatenate(self._blocks)

    @property
    def loudest(self):
        """The greatest RMS of any tenth of a second."""
        samples = self.samples
        return samples[: len(samples) // 1600 * 1600].reshape(-1, 1600).std(axis=1).max()


def narrating(setup, seed=1, **options):
    rig = Rig(setup, **options)
    rig.begin(reading(random.Random(seed)))
    return rig


def commands(events):
    return [(e.intent, e.slots) for e in events if isinstance(e, Understood)]


def until_mid_sentence(rig):
    """Run to just after the start of the next sentence."""
    while rig.last_sound > rig.now() - 0.2:
        rig.step()
    while rig.last_sound < rig.now():
        rig.step()
    list(rig.run(0.1))


def until_sentence_ends(rig):
    until_mid_sentence(rig)
    while rig.last_sound > rig.now() - 0.2:
        rig.step()
