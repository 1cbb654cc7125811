"""A slow machine, as its clock tells it, with the real opinions."""

import pytest

from tests.support.typed import usual_content
from voice_game.hearing.decision import Judge
from voice_game.hearing.effort import Effort, TimedConfidence
from voice_game.hearing.evidence import Opinion
from voice_game.hearing.listener import Listener, hear_blocks
from voice_game.hearing.opinions import Opinions
from voice_game.simulation.talkers import speak


class Machine(Opinions):
    """Only the last opinion takes any time."""

    def __init__(self, recogniser, at, seconds):
        grammar = usual_content().grammar
        super().__init__(grammar, recogniser)
        self.now, self.seconds, self.at = 0.0, seconds, at
        self.confidence = TimedConfidence(lambda: self.now)
        self.listener = Listener(grammar, recogniser, Judge(self, self.confidence))

    def ask(self, evidence, intent_filter):
        for opinion in super().ask(evidence, intent_filter):
            self.now += self.seconds * (opinion is Opinion.OPEN)
            yield opinion

    def hear(self, moment, text):
        """Its intent, and whether the dearest opinion was asked."""
        before = self.now
        *_, (_, event, _) = hear_blocks(self.listener, self.at(moment), [speak(text, "man")])
        return getattr(event, "intent", None), self.now > before

    def wake(self, times):
        for _ in range(times):
            self.hear("asleep", "let's play")


@pytest.mark.parametrize(
    ("seconds", "effort", "for_a_command", "for_her_own_words"),
    [
        (0.1, Effort.FULL, True, True),
        (0.8, Effort.SPARING, False, True),
        (3, Effort.LEAST, False, False),
    ],
)
def test_what_is_left_out(recogniser, at, seconds, effort, for_a_command, for_her_own_words):
    machine = Machine(recogniser, at, seconds)
    machine.wake(3)
    assert machine.confidence.effort is effort
    assert machine.hear("doggone", "play bulldog") == ("play", for_a_command)
    assert machine.hear("doggone", "can I have the fluffy one please")[1] == for_her_own_words
    assert machine.hear("asleep", "let's play")[0] == "wake"


def test_two_slow_moments_change_nothing_and_a_slow_spell_is_forgotten(recogniser, at):
    machine = Machine(recogniser, at, 3)
    machine.wake(2)
    assert machine.confidence.effort is Effort.FULL
    machine.wake(1)
    assert machine.confidence.effort is Effort.LEAST
    machine.now += 600
    assert machine.confidence.effort is Effort.FULL
