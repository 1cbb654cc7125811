"""Whatever the games or docs/playing.md suggest is accepted there, typed and spoken."""

import re
from pathlib import Path

import pytest

from tests.games.positions import after_setup
from tests.support.typed import Typed, usual_content
from voice_game.core.players import Level
from voice_game.core.reports import Heard
from voice_game.games.doggone.wishes import Wish
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.hearing.recognisers import open_recogniser
from voice_game.language.text import hear_text
from voice_game.simulation.voices import synthetic_voice

PAGE = Path(__file__).parents[2] / "docs" / "playing.md"
SECTIONS = {
    "Cadomino": ["cadomino"],
    "Doggone": ["doggone"],
    "Super Woof": ["super-woof"],
    "any game": ["cadomino", "doggone"],
}
QUOTED = re.compile('"([^"]+)"')
LISTED = re.compile(r"((?:\w+, )*\w+ or \w+)[.?]")  # As in "With poodle or husky?"


def conversations():
    pair = ["Mia", "Leo"]
    yield Typed(game="cadomino", names=pair)
    yield Typed(game="cadomino", names=["Mia"], computers=0)
    yield Typed(game="cadomino", names=pair, options=["turns"])
    yield Typed(game="cadomino", names=pair, level=Level.EASY)
    practice = after_setup("presents", "eight")
    for animal in ("zebra", "fish"):
        practice.say(animal)
    yield practice
    novice = after_setup("presents", "eight")
    novice.opening = " ".join(map(novice.say, ("squirrel", "panda")))
    yield novice
    yield after_setup("dogs", "eight")
    yield after_setup("bones", "eight")
    yield Typed(game="doggone-challenge", names=pair, seed=3)


@pytest.fixture(scope="module")
def spoken():
    """All that was said in whole games with a nudge and help at each question, and its moment."""
    moments = []
    for talk in conversations():
        moments.append((talk.opening, talk.dialogue.intent_filter))
        while not talk.over:
            question = talk.of_kind("say")[-1]["text"]
            nudge = talk.wait() if "cadomino" in talk.state else ""
            moments += [(text, talk.dialogue.intent_filter) for text in (question, nudge)]
            moments.append((talk.say("help"), talk.dialogue.intent_filter))
            talk.say(talk.right_answer() or talk.choices[-1].partition(" and ")[0])
    return moments


@pytest.fixture(scope="module")
def suggested(spoken):
    """Each phrase once for each kind of question, with what is listened for there."""
    found = {}
    for text, intent_filter in spoken:
        offered = re.split(", | or ", listed[1]) if (listed := LISTED.search(text)) else []
        for phrase in (*QUOTED.findall(text), *offered):
            found.setdefault((phrase.lower(), intent_filter.intents), intent_filter)
    return [(phrase, intent_filter) for (phrase, _), intent_filter in found.items()]


@pytest.fixture(scope="module")
def documented():
    sections = re.findall(r"# What you can say in (.+)\n([^#]+)", PAGE.read_text("utf-8"))
    assert [title for title, _ in sections] == list(SECTIONS)
    return [
        (phrase, intent_filter)
        for title, table in sections
        for intent_filter in (
            Typed(game=g, names=["Mia", "Leo"]).dialogue.intent_filter for g in SECTIONS[title]
        )
        for phrase in dict.fromkeys(QUOTED.findall(table))
    ]


def command(heard):
    """Sure or not: "Did you say ...?" leads to it too. Beside a doghouse, "on" is as "and"."""
    return Wish.from_slots(heard.slots) if heard.intent == "play" else (heard.intent, heard.slots)


def test_the_games_played_reach_every_line_that_suggests_something(spoken):
    said = "\n".join(text for text, _ in spoken)
    for key, wordings in usual_content().lines.wordings.items():
        for wording in wordings if key.startswith(("cadomino.", "doggone.")) else ():
            for sentence in re.findall(r'[^.]*"[^.]*', wording):
                pattern = ".+".join(map(re.escape, re.split(r"\{.+?\}", sentence.strip())))
                assert re.search(pattern, said), wording


def test_every_suggestion_is_accepted_typed(suggested, documented):
    grammar = usual_content().grammar
    every = (*suggested, *documented)
    assert [
        phrase for phrase, at in every if not Heard.of(hear_text(grammar, at, phrase)).intent
    ] == []


def test_every_suggestion_is_accepted_through_the_recogniser(suggested, documented, vosk_model):
    grammar, voice = usual_content().grammar, synthetic_voice()
    listener = Listener(grammar, open_recogniser(vosk_model))
    every = {}
    for phrase, at in (*suggested, *documented):
        # An answer is tried at each kind of question, and a general command once.
        is_answer = Heard.of(hear_text(grammar, at, phrase)).intent in at.expected
        every.setdefault((phrase.lower(), is_answer and at.intents), at)
    misheard = []
    for (phrase, _), intent_filter in every.items():
        meant = Heard.of(hear_text(grammar, intent_filter, phrase))
        heard = [event for _, event in hear_recording(listener, intent_filter, voice.say(phrase))]
        if list(map(command, heard)) != [command(meant)]:
            misheard.append((phrase, heard))
    assert not misheard, "\n".join(map(str, misheard))
