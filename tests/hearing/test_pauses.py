"""Half a command: it is answered early, amended by the rest, and a slow talker is waited for."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.rates import assert_rate
from voice_game.audio.samples import silence
from voice_game.core.events import Command, Miss, Understood
from voice_game.hearing.pauses import Pauses
from voice_game.simulation.talkers import speak

HALF, BOTH = {"dog": "spotted dog"}, {"dog": "spotted dog", "other": "poodle"}


@pytest.fixture
def turn(listener, at):
    """Each call is a new turn. It gives the events, with the speaker replying to each."""
    listener.reset()

    def turn(text, *, then=2.0, voice="rms", moment="doggone", **fields):
        now = replace(at(moment), **fields)
        listener.listen(now)
        listener.feed(silence(1))
        listener.question_ended()
        events = []
        for block in np.array_split(np.concatenate((speak(text, voice), silence(then))), 200):
            if heard := listener.feed(block):
                events += heard
                listener.listen(now)
        return events

    return turn


def story(events):
    return [(each.slots, each.amends) for each in events if isinstance(each, Understood)]


def test_half_a_command_is_answered_within_a_third_of_a_second(listener, turn):
    def is_prompt(voice, moment, text):
        listener.reset()
        return any(
            isinstance(e, Command) for e in turn(text, then=0.34, voice=voice, moment=moment)
        )

    assert_rate(0.88, is_prompt, ("doggone", "Play spotted dog"), ("cadomino", "Found it"))


def test_the_rest_amends_it(turn):
    assert story(turn("Play spotted dog (pause 1.2) and poodle")) == [(HALF, False), (BOTH, True)]


@pytest.mark.parametrize("rest", ["no, husky", "no (pause 0.5) husky"])
def test_so_does_a_correction(turn, rest):
    assert story(turn(f"Play spotted dog (pause 0.8) {rest}"))[-1] == ({"dog": "husky"}, True)


@pytest.mark.parametrize(
    ("moment", "text", "meant"),
    [
        ("doggone", "Play bulldog (pause 2.3) no, poodle", {"dog": "poodle"}),
        ("doggone", "Play spotted dog (pause 2.3) and poodle", BOTH),
        ("doggone", "Play spotted dog and husky (pause 0.5) no, poodle", BOTH),
        ("cadomino", "Found it, panda (pause 0.3) no, tiger", {"animal": "tiger"}),
        ("cadomino", "Found it, panda (pause 1.5) no, tiger", {"animal": "tiger"}),
        ("player-count", "Three (pause 1) no, four", {"number": 4}),
    ],
)
def test_any_answer_can_be_put_right_while_it_is_said_back(listener, turn, moment, text, meant):
    def is_amended(voice):
        listener.reset()
        return story(turn(text, voice=voice, moment=moment))[-1:] == [(meant, True)]

    assert_rate(0.75, is_amended)


def test_a_rivals_call_amends_nothing(turn):
    events = turn("Found it, panda (pause 1.5) found it, tiger", moment="cadomino")
    assert story(events) == [({"animal": "panda"}, False), ({"animal": "tiger"}, False)]


def test_saying_it_again_over_the_reply_is_no_second_move(turn):
    assert story(turn("Play spotted dog (pause 2.2) play spotted dog")) == [(HALF, False)]


def test_the_same_move_counts_again_once_the_game_has_gone_on(listener, at, turn):
    turn("Play spotted dog and poodle", then=1.2)
    listener.listen(at("doggone"))
    again = np.concatenate((speak("Play spotted dog and poodle", "rms"), silence(1)))
    assert story(listener.feed(again)) == [(BOTH, False)]


def test_another_command_leaves_it_standing(listener, turn):
    def both_stand(voice):
        listener.reset()
        events = turn("Play spotted dog (pause 1.2) say that again", voice=voice)
        return [(getattr(e, "intent", None), getattr(e, "amends", None)) for e in events] == [
            ("play", False),
            ("repeat", False),
        ]

    assert_rate(0.85, both_stand)


def test_words_that_make_no_sense_of_it_take_it_back(turn):
    *_, last = turn("Poodle (pause 1.0) is what my aunt had when she lived in Scotland")
    assert isinstance(last, Miss)
    assert last.amends


def test_a_softer_voice_does_not(listener, turn):
    turn("Play spotted dog", then=0.8)
    talk = speak("we all know mary will win a million", "slt") / 3
    events = listener.feed(np.concatenate((talk, silence(2))))
    assert not any(getattr(each, "amends", False) for each in events)


def test_a_speaker_that_cannot_hear_over_itself_waits_for_the_rest(turn):
    events = turn("Play spotted dog (pause 1.2) and poodle", barge_in=False)
    assert story(events) == [(BOTH, False)]


def test_a_slow_talker_is_let_finish_and_her_brother_is_not_kept_waiting(turn):
    slow = [story(turn("Play spotted dog (pause 1.2) and poodle", talker="mia")) for _ in range(4)]
    assert [len(each) for each in slow] == [2, 2, 1, 1]
    assert story(turn("Play spotted dog", then=0.34, talker="leo")) == [(HALF, False)]


@pytest.mark.parametrize(
    ("pauses", "allowance"),
    [([], 0), ([1], 0), ([1, 0, 1], 0), ([0.5, 1], 1.2), ([1, 1, 0], 1.2), ([1, 1, 0, 0], 0)],
)
def test_twice_running_makes_the_habit_or_breaks_it(pauses, allowance):
    known = Pauses()
    for pause in pauses:
        known.note("mia", pause)
    assert known.allowance("mia") == pytest.approx(allowance)
