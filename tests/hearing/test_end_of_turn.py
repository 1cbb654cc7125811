"""When the listener answers, counted in samples and not by any clock."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.rates import assert_rate
from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.hearing.trials import padded
from voice_game.core.events import Clap, Miss, Understood, Unsure, is_amendment
from voice_game.hearing.listener import hear_recording
from voice_game.simulation.room import Room
from voice_game.simulation.signals import clap, pink_noise
from voice_game.simulation.talkers import speak

BOTH_DOGS = {"dog": "spotted dog", "other": "poodle"}


def begin(listener, intent_filter):
    listener.reset()
    listener.listen(intent_filter)
    listener.question_ended()


def moves(events):
    return [event.slots for event in events if isinstance(event, Understood)]


def test_a_command_that_cannot_go_on_is_answered_at_once(listener, at):
    def is_prompt(voice, moment, text):
        samples = speak(text, voice)
        [(time, heard), *later] = hear_recording(listener, at(moment), samples)
        return isinstance(heard, Understood) and not later and time - len(samples) / RATE < 0.22

    commands = ("cadomino", "Found it, deer"), ("doggone", "Play husky and poodle")
    assert_rate(0.92, is_prompt, *commands, ("yes-no", "No"))


def test_a_pause_for_thought_is_waited_through(hear):
    room = Room(distance=2, snr_db=25, seed=2)

    def is_one_move(voice, moment, text, slots):
        return moves(hear(moment, room.hear(padded(speak(text, voice))))) == [slots]

    assert_rate(
        0.94,
        is_one_move,
        ("cadomino", "Found it (pause 1.2) deer", {"animal": "deer"}),
        ("doggone", "Play spotted dog (pause 1.2) and poodle", BOTH_DOGS),
    )


@pytest.mark.parametrize("afterthought", ["on the husky", "play spotted dog and poodle"])
def test_an_afterthought_is_not_the_next_players_move(listener, at, afterthought):
    begin(listener, at("doggone"))
    command = np.concatenate((speak("Play spotted dog and poodle", "rms"), silence(0.3)))
    assert moves(listener.feed(command)) == [BOTH_DOGS]
    listener.listen(at("doggone"))
    later = listener.feed(np.concatenate((speak(afterthought, "rms"), silence(2))))
    assert moves(each for each in later if not is_amendment(each)) == []
    listener.question_ended()
    assert moves(listener.feed(np.concatenate((command, silence(2))))) == [BOTH_DOGS]


def test_no_straight_after_a_call_is_heard_as_no(listener, at):
    begin(listener, at("cadomino"))
    listener.feed(np.concatenate((speak("Found it, deer", "rms"), silence(0.3))))
    listener.listen(at("yes-no"))
    [heard] = listener.feed(np.concatenate((speak("No", "rms"), silence(1))))
    assert heard.intent == "no"


def test_an_utterance_is_heard_whole_when_the_turn_changes_under_it(listener, at):
    begin(listener, at("yes-no"))
    first, rest = np.array_split(speak("Found it, deer", "man"), [RATE // 2])
    assert listener.feed(first) == []
    assert listener.in_utterance
    listener.listen(at("cadomino"))
    assert moves(listener.feed(np.concatenate((rest, silence(1))))) == [{"animal": "deer"}]


def test_blocks_of_any_size_give_the_same_events(listener, at):
    samples = Room(2, snr_db=15).hear(
        padded(speak("Found it, crab (pause 1.2) the deer is here", "slt"))
    )
    heard = []
    for size in (len(samples), 1024, 77):
        begin(listener, at("cadomino"))
        blocks = (samples[start : start + size] for start in range(0, len(samples), size))
        heard.append([event for block in blocks for event in listener.feed(block)])
    assert heard[0]
    assert heard[0] == heard[1] == heard[2]


def test_talk_that_never_pauses_is_cut_short(listener, at):
    begin(listener, at("cadomino"))
    assert listener.feed(speak("we all know mary will win a million " * 6, "rms"))


@pytest.mark.parametrize("sound", ["word", "hiss", "hum", "clap"])
def test_when_picking_by_sound_any_noise_is_an_answer_at_once(listener, at, sound):
    noise = {
        "word": speak("Banana", "woman"),
        "hiss": pink_noise(RATE // 4, np.random.default_rng(0)) / 20,
        "hum": np.sin(np.arange(RATE // 2) * 0.12, dtype=np.float32) / 20,
        "clap": clap(),
    }[sound]
    [(time, event)] = hear_recording(listener, replace(at("doggone"), any_sound=True), noise)
    assert isinstance(event, Clap | Miss | Unsure)
    assert time - len(noise) / RATE < 0.3
