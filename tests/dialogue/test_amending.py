"""Half a command is answered at once, so the rest of it must be able to take its place."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.typed import Typed
from voice_game.core.events import Button, Miss, SpeechEnded
from voice_game.core.players import Level
from voice_game.dialogue.foresight import openings

PAIR = ["Mia", "Leo"]


def doggone(level="easy", seed=1):
    return Typed(game="doggone", names=PAIR, level=Level(level), seed=seed)


def say_half(game, phrase, *, finish=False):
    """Gives the amendment that the rest of it would make."""
    whole = replace(game.hear(phrase), amends=True)
    game.say(re.match("found it|.+?(?= and | on )", phrase)[0], finish=finish)
    return whole


def changes(game):
    return [table["change"] for table in game.of_kind("table")[1:]]


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("seed", range(3))
def test_every_move_ends_as_if_it_had_been_said_in_one_breath(level, seed):
    for phrase in doggone(level, seed).dialogue.prompt.choices:
        whole, broken = doggone(level, seed), doggone(level, seed)
        assert broken.send(say_half(broken, phrase)) == whole.say(phrase)
        assert broken.saves.snapshot == whole.saves.snapshot
        assert broken.of_kind("table")[-1] == whole.of_kind("table")[-1]


def test_a_move_is_reported_as_undone_only_if_it_was_not_the_one_meant():
    reports = set()
    for phrase in doggone().dialogue.prompt.choices:
        game = doggone()
        game.send(say_half(game, phrase))
        reports.add(tuple(changes(game)))
    assert reports == {("play",), ("play", "undo", "play")}


def test_the_rest_of_a_call_needs_no_answer_to_which_animal():
    game = Typed(game="cadomino", names=PAIR)
    rest = say_half(game, "found it deer")
    assert game.state.endswith("which-animal")
    assert game.send(rest).startswith("Deer!")


def test_if_the_rest_is_not_understood_the_move_is_taken_back():
    game = doggone()
    before = game.saves.snapshot.match.position
    say_half(game, game.dialogue.prompt.choices[0])
    assert game.send(Miss(amends=True)) == "Wait, Mia, it's still your turn. Once more?"
    assert (changes(game), game.saves.snapshot.match.position) == (["play", "undo"], before)


def test_it_is_still_her_move_when_the_next_player_has_been_asked():
    game = doggone()
    game.send(say_half(game, game.dialogue.prompt.choices[1], finish=True))
    assert (game.of_kind("table")[-1]["player"], game.dialogue.prompt.player) == ("Mia", "Leo")


def test_once_something_else_has_happened_it_is_too_late():
    game = doggone()
    rest = say_half(game, game.dialogue.prompt.choices[1], finish=True)
    game.send(Button())
    assert (game.send(rest), changes(game)) == ("", ["play"])


def test_the_end_of_a_game_is_not_taken_back():
    game = doggone()
    while not game.of_kind("game_over"):
        last = game.hear(game.dialogue.prompt.choices[0])
        game.send(last)
    assert game.send(replace(last, amends=True)) == ""


def state_of(dialogue):
    scene = vars(dialogue.scene)
    shared = ("content", "surroundings", "machine", "draft", "_audible")
    own = {name: value for name, value in scene.items() if name not in shared}
    machine = dialogue.scene.machine
    return repr((own, machine.state, machine._history, vars(dialogue._silence)))


ASIDES = ("undo", "help", "toy box", "teach you my voice", "my brother wants to play", "pause")


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_is_done_to_a_copy_changes_the_conversation(seed):
    game, chance = Typed(seed=seed), random.Random(seed)
    for _ in range(40):
        texts = [*game.dialogue.prompt.choices[:3] * 4, *ASIDES] if game.dialogue.prompt else ASIDES
        events = [*map(game.hear, texts), Button(), Miss()]
        before = state_of(game.dialogue)
        for event in events[-9:]:
            other = game.dialogue.copy()
            other.handle(event, game.clock)
            other.handle(SpeechEnded(), game.clock)
        assert state_of(game.dialogue) == before
        game.send(chance.choice(events))


@pytest.mark.parametrize("name", ["cadomino", "doggone", "super-woof"])
def test_the_first_words_of_every_reply_are_foreseen(name):
    game, chance = Typed(seed=2, game=name), random.Random(0)
    while not game.of_kind("game_over"):
        foreseen = {words.text for words, _ in openings(game.dialogue, game.clock)}
        choice = chance.choice(game.dialogue.prompt.choices)
        text = game.right_answer() if choice.startswith("found") else choice.split(" and ")[0]
        said = len(game.of_kind("say"))
        game.say(text)
        assert game.of_kind("say")[said]["text"] in foreseen


@pytest.mark.parametrize("name", ["the dogs", "the presents", "the bones"])
@pytest.mark.parametrize("count", ["one", "two"])
def test_every_reply_in_the_set_up_opens_with_a_word(name, count):
    game = Typed()
    answers = {"player-count": count, "which-game": name}
    while game.state.startswith("awake.setup"):
        game.say(answers.get(game.state.split(".")[-1], game.dialogue.prompt.choices[0]))
    kinds = [event["event"] for event in game.events if event["event"] != "table"]
    assert {after for kind, after in pairwise(kinds) if kind == "heard"} == {"say"}
