"""What is acted on, checked and ignored."""

import numpy as np

from tests.support.rates import assert_rate
from tests.support.typed import Typed, usual_content
from voice_game.audio.samples import silence
from voice_game.benchmarks.hearing.trials import padded
from voice_game.core.events import Miss, Remark, Talk, Understood, Unsure
from voice_game.simulation.room import Room
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import VOICES

DEER = ("found", {"animal": "deer"})


def test_a_plain_command_is_acted_on(acts):
    assert_rate(
        1,
        lambda voice, moment, text, meaning: acts(moment, speak(text, voice)) == [meaning],
        ("cadomino", "Found it, deer!", DEER),
        ("doggone", "Play spotted dog", ("play", {"dog": "spotted dog"})),
        ("doggone", "Play husky and poodle", ("play", {"dog": "husky", "other": "poodle"})),
        ("doggone", "Play doghouse on husky", ("play", {"dog": "doghouse", "on": "husky"})),
        ("player-count", "Three", ("number", {"number": 3})),
        ("yes-no", "Yes", ("yes", {})),
        ("yes-no", "No", ("no", {})),
        ("asleep", "Let's play", ("wake", {})),
    )


def test_the_ways_that_children_talk_make_one_move(acts):
    assert_rate(
        0.9,
        lambda voice, moment, text, meaning: acts(moment, speak(text, voice)) == [meaning],
        ("cadomino", "I found it, it's the deer!", DEER),
        ("cadomino", "Found it, deer! Found it, deer!", DEER),
        ("doggone", "Dalmatian", ("play", {"dog": "spotted dog"})),
        ("doggone", "Um, spotty", ("play", {"dog": "spotted dog"})),
        ("player-count", "Two, two", ("number", {"number": 2})),
    )


def test_a_call_after_thinking_aloud_needs_at_most_a_check(hear):
    def is_called(voice, text):
        events = hear("cadomino", speak(text, voice))
        return [(e.intent, e.slots) for e in events if isinstance(e, Understood)] == [DEER]

    assert_rate(0.88, is_called, ("Um, I think it's the deer",), ("Tiger, crab, found it, deer!",))


def test_a_stammered_call_is_a_call(hear):
    def is_called(voice, animal):
        events = hear("cadomino", speak(f"Found it, {animal}!", voice, "stammer"))
        return [e.slots for e in events if isinstance(e, Understood)][-1:] == [{"animal": animal}]

    assert_rate(0.88, is_called, ("caterpillar",), ("deer",))


def test_a_change_of_mind_ends_on_the_second_name(acts):
    def ends_on_crab(voice):
        last = acts("cadomino", speak("Found it, deer, no, crab", voice))[-1:]
        return last == [("found", {"animal": "crab"})]

    assert_rate(0.88, ends_on_crab)


def test_talk_for_somebody_else_gets_no_reply(hear):
    def is_ignored(voice, moment, text):
        return all(isinstance(event, Talk) for event in hear(moment, speak(text, voice)))

    assert_rate(
        0.95,
        is_ignored,
        ("cadomino", "The deer is with the crab"),
        ("cadomino", "Caterpillar"),
        ("cadomino", "Tiger, crab, deer"),
        ("cadomino", "I found my shoes in the kitchen"),
        ("cadomino", "We have to stop at the shop on the way"),
        ("doggone", "Can you take the dog for a walk?"),
        ("asleep", "Let's have dinner"),
        ("asleep", "They went outside to play"),
        ("asleep", "Found it, deer!"),
    )


def test_a_piece_that_is_only_talked_about_is_not_played(acts):
    def is_not_played(voice, text):
        return "play" not in dict(acts("doggone", speak(text, voice)))

    assert_rate(1, is_not_played, ("Grandma's poodle is very old",), ("My friend has a husky",))


def test_an_answer_that_is_not_understood_is_asked_about(hear):
    def is_asked_about(voice, moment, text):
        events = hear(moment, speak(text, voice))
        return [isinstance(event, Unsure | Miss | Remark) for event in events] == [True]

    assert_rate(
        0.75, is_asked_about, ("player-count", "Banana"), ("cadomino", "Found it, sausages")
    )


def test_a_call_is_heard_over_talk_from_across_the_room(acts):
    room = Room(distance=1, snr_db=30, talk_db=18, seed=3)

    def is_taken(voice):
        clip = np.concatenate((silence(2), padded(speak("Found it, deer!", voice))))
        return acts("cadomino", room.hear(clip, take=VOICES.index(voice))) == [DEER]

    assert_rate(0.88, is_taken)


def test_a_call_over_a_loud_television_is_taken_or_checked(hear):
    room = Room(distance=1, snr_db=30, talk_db=10, seed=4)

    animals = [each.name for each in usual_content().pieces["animals"]]

    def is_called(voice, first):
        animal = animals[take := first + VOICES.index(voice)]
        clip = np.concatenate((silence(1), padded(speak(f"Found it, {animal}!", voice))))
        events = hear("cadomino", room.hear(clip, take=take))
        return [e.slots for e in events if isinstance(e, Understood)][-1:] == [{"animal": animal}]

    assert_rate(0.66, is_called, (0,), (9,))  # Short of the target: docs/hearing.md has the figure.


def test_what_is_listened_for_does_not_depend_on_the_card():
    talk = Typed(game="cadomino", names=["Mia", "Leo"])
    first = talk.dialogue.intent_filter
    talk.say("skip")
    cards = [event["card"] for event in talk.events if event["event"] == "table"]
    assert cards[0] != cards[-1]
    assert talk.dialogue.intent_filter == first
