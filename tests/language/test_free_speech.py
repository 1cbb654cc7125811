"""A child's own words, from the text to the intent and its slots."""

import functools
import importlib.util
from pathlib import Path

import pytest

from tests.support.typed import Typed, usual_content
from voice_game.benchmarks.free_speech.trials import MOMENTS
from voice_game.core.events import Talk
from voice_game.language.free_speech.analysis import ASIDE, NOISE
from voice_game.language.free_speech.classifier import load_classifier
from voice_game.language.word_graph import Stakes

TOOL = Path(__file__).parents[2] / "tools" / "fit_free_speech.py"


@functools.cache
def at(moment):
    request, lead_up = MOMENTS[moment]
    flags = {
        key: getattr(request, key) for key in ("game", "computers", "level", "options", "seed")
    }
    talk = Typed(names=request.players, **flags)
    for text in lead_up:
        talk.say(text)
    return talk


def cases(table):
    return [(moment, text, value) for (moment, value), texts in table.items() for text in texts]


TAKEN = {
    ("dogs", "poodle"): [
        *("poodle 'cause it's fluffy", "I like poodles", "poodle because my nana has a husky"),
        *("the second one", "the last one", "the one with the curly fur", "not the spotted one"),
        *("p-p-poodle", "puh puh poodle", "poo poo poodle", "I I I want want the poodle"),
        *("I don't want spotted I want poodle", "poodle not spotted", "play poodle " * 15),
    ],
    ("dogs", "spotted dog"): ["the first one", "anything but the poodle", "the one with spots"],
    ("bones", "giant"): ["the big one", "number three", "I'll have the really huge one"],
    ("bones", "frozen"): ["the middle one", "the cold one"],
    ("step", "zebra"): [
        "zebra and owl",
        "the owl is with the zebra",
        "the stripy one",
        "the first one",
    ],
    ("card", "lion"): ["I think the lion has got it", "lion because it's yellow"],
    ("race", "squirrel"): ["I've got it it's the squirrel"],
    ("who", "Mia"): ["it was Mia not Leo"],
    ("count", 1): [
        "nobody else just me",
        "me and my teddy",
        "I'm playing all by myself",
    ],
    ("age", 18): ["forty three", "he's a grown up"],
    ("count", 2): [
        "three no two daddy's not playing",
        "me and mummy",
        "me and my brother Leo",
        "Mia and Leo",
    ],
    ("count", 3): ["me and my two sisters", "me and mum and dad", "there's three of us today"],
    ("count", 4): ["me Leo mommy and grandpa", "me daddy Leo and nana"],
    ("age", 5): ["I'm nearly six", "five and three quarters", "I'm five but I'm nearly six"],
    ("age", 4): ["I was three and now I'm four", "I'm going to be five soon"],
    ("name", "Trumpet"): ["the last one", "can I be the trumpet please"],
    ("menu", "doggone"): ["the doggy one", "the second one", "can we do the puppy game"],
    ("menu", "cadomino"): ["the animal one", "the first one"],
}
CHECKED = {
    ("count", 1): ["only me granny is knitting"],
    ("count", 2): ["me and Siobhan"],
    ("which", "husky"): ["not the bulldog"],
    ("card", "lion"): ["the one that roars", "the first one", "dinosaur horse crocodile lion"],
    ("race", "squirrel"): ["is it the squirrel"],
}


@pytest.mark.parametrize(
    ("moment", "text", "value", "sure"),
    [(*case, True) for case in cases(TAKEN)] + [(*case, False) for case in cases(CHECKED)],
)
def test_an_answer_in_her_own_words(moment, text, value, sure):
    heard = at(moment).meaning(text)
    assert heard.intent in at(moment).dialogue.intent_filter.expected
    assert (list(heard.slots.values()), heard.sure) == ([value], sure)


@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("dogs", "can we get a poodle"),
        ("dogs", "what's a poodle"),
        ("dogs", "my nana has a poodle"),
        ("dogs", "poodle or spotted"),
        ("dogs", "the poodle is so fluffy"),
        ("dogs", "I'll go first"),
        ("bones", "that door is so squeaky"),
        ("step", "we saw a zebra at the zoo"),
        ("card", "thanks dear"),
        ("race", "fish and pink squirrel"),
        ("count", "I'm five"),
        ("count", "two sugars please"),
        ("count", "there's only one spoon and I need it"),
        ("age", "just because you're seven you can't have it"),
    ],
)
def test_an_option_that_is_merely_mentioned_is_no_answer(moment, text):
    heard = at(moment).meaning(text)
    assert not (heard.sure and heard.intent in at(moment).dialogue.intent_filter.expected)


def meanings():
    grammar = usual_content().grammar
    return [(game, grammar.language(game).meanings) for game in (None, *grammar.games)]


def test_every_label_has_a_meaning_and_every_meaning_a_label():
    labels = load_classifier(usual_content().grammar.weights).labels
    assert {label for _, each in meanings() for label in each} == {*labels} - {ASIDE, NOISE}


def test_every_reading_that_may_be_doubted_has_a_question_of_our_own():
    lines = usual_content().lines
    for game, each in meanings():
        for meaning in each.values():
            at_stake = meaning.intents if meaning.stakes is not Stakes.NONE else ()
            for intent in (*meaning.answers, *at_stake):
                keys = (f"check.{intent}", f"{game}.check.{intent}")
                assert any(lines.gaps(key) is not None for key in keys)


def test_the_weights_were_fitted_to_todays_examples_and_features(monkeypatch):
    monkeypatch.setenv("VOICE_GAME_PLUGINS", "")
    spec = importlib.util.spec_from_file_location("fit_free_speech", TOOL)
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))
    fitted_to = tool.FILE.read_text("utf-8").partition("\n")[0]
    assert fitted_to == tool.header(tool.examples()), "run tools/fit_free_speech.py"


@pytest.mark.parametrize("moment", ["asleep", "dogs"])
@pytest.mark.parametrize(
    "text", ["Alexa, play a game", "hey Google, I'm bored", "Siri, let's play"]
)
def test_words_for_another_assistant_are_left_to_it(moment, text):
    assert isinstance(at(moment).hear(text), Talk)


def test_a_child_may_be_called_alexa():
    talk = Typed(game="doggone", names=["Alexa", "Leo"])
    assert talk.hear("how many has Alexa got").intent == talk.hear("Alexa has how many").intent
