"""What is acted on, checked and ignored."""

import numpy as np
import pytest

from tests.support.typed import Typed
from voice_game.audio.samples import silence
from voice_game.benchmarks.hearing.trials import padded, speak
from voice_game.core.events import Talk, Understood
from voice_game.core.reports import Heard
from voice_game.simulation.room import Room
from voice_game.simulation.voices import VOICES

DEER = ("found", {"animal": "deer"})


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    ("moment", "text", "meaning"),
    [
        ("cadomino", "Found it, deer!", DEER),
        ("doggone", "Play spotted dog", ("play", {"dog": "spotted dog"})),
        ("doggone", "Play husky and poodle", ("play", {"dog": "husky", "other": "poodle"})),
        ("player-count", "Three", ("number", {"number": 3})),
        ("yes-no", "Yes", ("yes", {})),
        ("yes-no", "No", ("no", {})),
        ("asleep", "Let's play", ("wake", {})),
    ],
)
def test_a_plain_command_is_acted_on_in_every_voice(acts, voice, moment, text, meaning):
    assert acts(moment, speak(text, voice)) == [meaning]


@pytest.mark.parametrize("voice", ["woman", "rms"])
@pytest.mark.parametrize(
    ("moment", "text", "meaning"),
    [
        ("cadomino", "I found it, it's the deer!", DEER),
        ("cadomino", "Found it, deer! Found it, deer!", DEER),
        ("doggone", "Dalmatian", ("play", {"dog": "spotted dog"})),
        ("doggone", "Um, spotty", ("play", {"dog": "spotted dog"})),
        ("player-count", "Two, two", ("number", {"number": 2})),
        ("player-count", "Free", ("number", {"number": 3})),
    ],
)
def test_the_ways_that_children_talk_make_one_move(acts, voice, moment, text, meaning):
    assert acts(moment, speak(text, voice)) == [meaning]


@pytest.mark.parametrize("voice", ["woman", "rms"])
@pytest.mark.parametrize("text", ["Um, I think it's the deer", "Tiger, crab, found it, deer!"])
def test_a_call_after_thinking_aloud_needs_at_most_a_check(hear, voice, text):
    events = hear("cadomino", speak(text, voice))
    assert [(heard.intent, heard.slots) for heard in events if isinstance(heard, Understood)] == [
        DEER
    ]


@pytest.mark.parametrize("voice", ["man", "slt", "kal"])
def test_a_change_of_mind_ends_on_the_second_name(acts, voice):
    last = acts("cadomino", speak("Found it, deer, no, crab", voice))[-1]
    assert last == ("found", {"animal": "crab"})


@pytest.mark.parametrize("voice", ["man", "slt"])
@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("cadomino", "The deer is with the crab"),
        ("cadomino", "Caterpillar"),
        ("cadomino", "Tiger, crab, deer"),
        ("cadomino", "I found my shoes in the kitchen"),
        ("cadomino", "We have to stop at the shop on the way"),
        ("doggone", "Grandma's poodle is very old"),
        ("doggone", "My friend has a husky"),
        ("doggone", "Can you take the dog for a walk?"),
        ("asleep", "Let's have dinner"),
        ("asleep", "They went outside to play"),
        ("asleep", "Found it, deer!"),
    ],
)
def test_talk_for_somebody_else_gets_no_reply(hear, voice, moment, text):
    events = hear(moment, speak(text, voice))
    assert [e for e in events if not isinstance(e, Talk)] == []


@pytest.mark.parametrize(
    ("moment", "text"), [("player-count", "Banana"), ("cadomino", "Found it, sausages")]
)
def test_an_answer_that_is_not_understood_is_asked_about(hear, moment, text):
    assert [Heard.of(event).sure for event in hear(moment, speak(text, "rms"))] == [False]


def test_a_call_is_heard_over_talk_from_across_the_room(acts):
    room = Room(distance=1, snr_db=30, talk_db=18, seed=3)
    clip = np.concatenate((silence(2), padded(speak("Found it, deer!", "rms"))))
    assert [acts("cadomino", room.hear(clip, take=take)) for take in range(3)] == [[DEER]] * 3


def test_what_is_listened_for_does_not_depend_on_the_card():
    talk = Typed(game="cadomino", names=["Mia", "Leo"])
    first = talk.dialogue.intent_filter
    talk.say("skip")
    cards = [event["card"] for event in talk.events if event["event"] == "table"]
    assert cards[0] != cards[-1]
    assert talk.dialogue.intent_filter == first
