"""The chart's own features, on a machine with nothing else in it."""

import pytest

from voice_game.core import Rule, Signal, State
from voice_game.core.events import Command, Talk
from voice_game.dialogue.chart import Chart, Interpreter


class Diary:
    def __init__(self):
        self.heard = Talk()
        self.notes = []


def note(text):
    return lambda diary: diary.notes.append(text)


CHART = Chart(
    [
        State("start", rules=(Rule(Signal.AT_ONCE, to="main"),)),
        State(
            "main",
            tags=("topic",),
            rules=(Rule("pardon", to="aside"),),
            children=(
                State("one", enter=note("one"), rules=(Rule("go", to="two"),)),
                State(
                    "two",
                    enter=note("two"),
                    rules=(Rule("go", do=lambda diary: diary.notes.append(diary.heard.text)),),
                ),
            ),
        ),
        State(
            "aside",
            forward_to="back",
            ignores=("cough",),
            children=(
                State(
                    "asking",
                    rules=(
                        Rule("no", to="back"),
                        Rule("yes", to="back", then=lambda _: Command("guessed", "go")),
                        Rule("go on", when=lambda _: False),
                    ),
                ),
                State("back", history="topic"),
            ),
        ),
    ]
)


def after(*triggers):
    machine = Interpreter(CHART, Diary())
    steps = [machine.fire(trigger) for trigger in (Signal.AT_ONCE, *triggers)]
    return machine, steps[-1]


def test_a_tag_holds_for_all_that_is_inside_its_state():
    assert [after(*triggers)[0].here.tags for triggers in (["go"], ["pardon"])] == [
        {"topic"},
        set(),
    ]


def test_history_returns_to_the_last_rest_without_entering_it_again():
    machine, step = after("go", "pardon", "no")
    assert (machine.state, machine.context.notes) == ("main.two", ["one", "two"])
    assert (step.acted, step.entered) == (True, False)


def test_a_trigger_that_no_rule_names_is_forwarded():
    machine, step = after("pardon", "go")
    assert (machine.state, step.entered) == ("main.two", True)


@pytest.mark.parametrize("trigger", ["cough", "go on"])
def test_an_ignored_trigger_or_one_whose_guard_fails_is_not_forwarded(trigger):
    machine, step = after("pardon", trigger)
    assert (machine.state, step.acted) == ("aside.asking", False)


def test_a_follow_on_command_is_fired_after_the_return_and_is_what_was_heard():
    machine, _ = after("go", "pardon", "yes")
    assert (machine.state, machine.context.notes) == ("main.two", ["one", "two", "guessed"])


def test_conversations_on_one_chart_keep_their_own_history():
    (first, _), (second, _) = after("go", "pardon"), after("pardon")
    first.fire("no")
    second.fire("no")
    assert (first.state, second.state) == ("main.two", "main.one")
