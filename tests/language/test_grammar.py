"""Every template has an example, and every example is understood both typed and spoken."""

import functools
import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from tests.support.typed import Typed, usual_content
from voice_game.app.text import intent_filter_at
from voice_game.core.errors import UserError
from voice_game.core.events import Clap
from voice_game.core.players import Level
from voice_game.core.reports import Heard
from voice_game.core.turn import IntentFilter
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.hearing.recognisers import open_recogniser
from voice_game.language.grammar import Grammar
from voice_game.language.text import hear_text
from voice_game.settings.loading import default_settings
from voice_game.simulation.voices import synthetic_voice

EXAMPLES = [
    pytest.param(moment, phrase, meaning[0], meaning[1] if meaning[1:] else {}, id=phrase)
    for moment, phrases in yaml.safe_load(
        Path(__file__).with_name("examples.yaml").read_text()
    ).items()
    for phrase, meaning in phrases.items()
]
ROUTES = {
    "name": ({}, ["two"]),
    "age": ({}, ["one", "rocket"]),
    "which-game": ({"names": ["Mia"]}, []),
    "shelf": ({}, ["visit the animals"]),
    "say-it": ({"names": ["Mia"]}, ["learn my voice"]),
    "lesson.say-it": ({}, ["one", "my name is Ava"]),
    "learning.who": ({}, ["learn my voice"]),
    "paused": ({}, ["pause"]),
    "who": ({"game": "cadomino", "names": ["Mia", "Leo"]}, ["found it deer"]),
    "which": ({"game": "doggone", "names": ["Mia", "Leo"]}, ["play spotted dog"]),
    "step": ({"game": "cadomino", "names": ["Mia"], "level": Level.EASY}, []),
}


@functools.cache
def listening(moment):
    if moment not in ROUTES:
        return intent_filter_at(usual_content(), default_settings(), moment)
    flags, lines = ROUTES[moment]
    talk = Typed(**flags)
    for line in lines:
        talk.say(line)
    assert talk.state.endswith(moment)
    return replace(talk.dialogue.intent_filter, lesson=None)  # There all speech is an attempt.


@pytest.fixture(scope="module")
def listener(vosk_model):
    return Listener(usual_content().grammar, open_recogniser(vosk_model))


def templates():
    grammar = usual_content().grammar
    files = (*grammar.shared, *grammar.games.values())
    return {(each.intent, each.text) for file in files for each in file.language.templates}


def test_every_template_has_an_example():
    grammar = usual_content().grammar
    matches = (grammar.parse(p.values[1], listening(p.values[0])) for p in EXAMPLES)
    assert templates() - {(m.intent, m.template) for m in matches if m} == set()


def test_the_machine_and_the_grammar_have_the_same_intents():
    chart = usual_content().chart
    taken = {intent for state in chart.vertices.values() for intent in state.intents(asked=True)}
    grammar = usual_content().grammar
    taken.add("first_name")  # It is only a guess, which comes with an attempt in a lesson.
    assert taken == set().union(*map(grammar.intents, grammar.games))


@pytest.mark.parametrize(("moment", "phrase", "intent", "slots"), EXAMPLES)
def test_an_example_is_understood_typed_and_spoken(moment, phrase, intent, slots, listener):
    typed = Heard.of(hear_text(usual_content().grammar, listening(moment), phrase))
    assert (typed.intent, typed.slots) == (intent, slots)
    events = hear_recording(listener, listening(moment), synthetic_voice("rms").say(phrase))
    words = [Heard.of(event) for _, event in events if not isinstance(event, Clap)]
    spoken = [(heard.intent, heard.slots) for heard in words]
    assert spoken == [(intent, slots)]


@pytest.mark.parametrize(
    "key", [key for key in usual_content().lines.wordings if re.search(r"\b(offer|menu\w*)\.", key)]
)
def test_what_help_and_the_menu_suggest_is_heard(key, listener):
    *_, kind, name = key.split(".")
    (phrase,) = usual_content().lines.wordings[key]
    moments = ["which-game"] if kind != "offer" else ["cadomino", "doggone"]
    meaning = ("game", {"game": name}) if kind != "offer" else (name, {})
    for moment in [moment for moment in moments if meaning[0] in listening(moment).intents] or [""]:
        events = hear_recording(listener, listening(moment), synthetic_voice().say(phrase))
        assert [(heard.intent, heard.slots) for _, heard in events] == [meaning]


@pytest.mark.parametrize(
    "phrase", ["the deer is with the crab", "deer", "um the deer", "tiger crab deer", ""]
)
def test_talk_in_a_race_is_no_command(phrase):
    assert (
        Heard.of(hear_text(usual_content().grammar, listening("cadomino"), phrase)).intent is None
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("intents: {yes: {data: [{sentences: [sure]}]}}", "quotes"),
        ("intents: {a: {data: [{sentences: ['<nowhere>']}]}}", "no expansion rule <nowhere>"),
        ("intents: {a: {}}", "is missing"),
        ("lists: {a: {wildcard: true}}", "wildcard"),
        ("meanings: {skip: {stakes: high}}", "'high' is not a valid"),
        ("meanings: {skip: {intent: pass}}", "intent"),
        ("mentions: {trait: {owl: [wise]}}", "commas between"),
        ("intents: [", "not a usable grammar"),
    ],
)
def test_a_faulty_grammar_file_is_named_with_the_cause(text, cause, tmp_path):
    (path := tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(UserError, match=cause) as refusal:
        Grammar([path], usual_content().grammar.weights)
    assert str(path) in str(refusal.value)


def test_a_plugins_near_misses_are_passed_over(tmp_path):
    (path := tmp_path / "mine.yaml").write_text(
        "intents: {jump: {data: [{sentences: [jump]}]}}\nnear_misses: {jump: [dump]}"
    )
    grammar, jumping = Grammar([path], tmp_path / "no weights"), IntentFilter(frozenset({"jump"}))
    assert grammar.parse("jump", jumping).intent == "jump"
    assert grammar.parse("dump", jumping) is None
