"""Whole games through the dialogue, judged from the events alone."""

import json
from random import Random

import pytest

from tests.games import referee
from tests.support.typed import Typed
from voice_game.benchmarks.games import on_the_rules
from voice_game.benchmarks.games.kinds import (
    BASIC,
    CHALLENGE,
    KINDS,
    LONG,
    NAMES,
    RACE,
    SUPER_WOOF,
    TURNS,
)
from voice_game.core.players import Level

# Children, and computers.
TABLES = [(1, 1), (2, 0), (2, 1), (3, 0), (4, 0), (1, 3)]


def as_json(events):
    return json.loads(json.dumps(events))


@pytest.mark.parametrize("kind", [RACE, TURNS], ids=lambda kind: kind.title)
@pytest.mark.parametrize("level", Level)
def test_cadomino_keeps_to_its_rules(room, kind, level):
    for seed, (children, robots) in enumerate([(1, 0), (1, 1), (2, 2), (6, 0)]):
        sitting = room.play(kind, seed, NAMES[:children], level=level, computers=robots)
        referee.check_cadomino(as_json(sitting.events))


@pytest.mark.parametrize("kind", [BASIC, LONG, CHALLENGE, SUPER_WOOF], ids=lambda kind: kind.title)
@pytest.mark.parametrize("level", Level)
def test_doggone_keeps_to_its_rules(room, kind, level):
    for seed, (children, robots) in enumerate(TABLES, 10 * level.rank):
        sitting = room.play(kind, seed, NAMES[:children], level=level, computers=robots)
        referee.check_doggone(as_json(sitting.events), all_dominoes=kind is LONG)


@pytest.mark.parametrize(
    ("kind", "rarity", "likely_seed"),
    [(BASIC, "blocked", 27), (CHALLENGE, "scramble", 6), (CHALLENGE, "tie", 17)],
)
def test_the_rare_turns_of_events_keep_to_the_rules(room, kind, rarity, likely_seed):
    games = (room.play(kind, seed) for seed in range(likely_seed, 300))
    assert any(rarity in referee.check_doggone(as_json(game.events)) for game in games)


@pytest.mark.parametrize("game", ["doggone", "doggone-challenge", "super-woof"])
def test_the_choices_are_every_placement_and_each_is_played_as_worded(game):
    talk, random = Typed(game=game, names=["Mia", "Leo"]), Random(1)
    while not talk.over:
        before, player = talk.table, talk.dialogue.prompt.player
        boards = []
        for choice in talk.choices:
            start = len(talk.events)
            talk.say(choice)
            boards.append(referee.board(next(e for e in talk.events[start:] if "lines" in e)))
            if talk.say("undo").endswith("Shall I take that back?"):
                talk.say("yes")
        assert sorted(boards) == sorted(referee.placements(before, before["hands"][player]))
        talk.events.clear()
        talk.say(random.choice(talk.choices))


def test_a_rematch_starts_with_the_next_player():
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    for first in (0, 1, 0):
        while not talk.over:
            talk.say(talk.choices[0])
        referee.check_doggone(talk.events, first=first)
        talk.events.clear()
        talk.say("play again")


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.title)
def test_the_same_seed_and_input_give_the_same_game(room, kind):
    once, again, other = (room.play(kind, seed, NAMES[:1], computers=1) for seed in (7, 7, 8))
    assert once.events == again.events != other.events


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.title)
def test_losing_half_of_her_words_changes_nothing_on_the_table(room, kind):
    heard = room.play(kind, 3)
    unheard = room.play(kind, 3, lost={"Mia": 0.5, "Leo": 0.5})
    assert any(event.get("state") == "repair.pick.picked" for event in unheard.events)
    assert referee.tables_and_ending(unheard.events) == referee.tables_and_ending(heard.events)


@pytest.mark.parametrize("kind", [RACE, TURNS, BASIC, SUPER_WOOF], ids=lambda kind: kind.title)
def test_the_strongest_computer_beats_the_weakest(room, kind):
    """The Challenge turns on who draws the doghouses, so it needs the benchmark's many games."""
    assert on_the_rules.share_of_wins(kind, room.content.pieces, Level.HARD, Level.EASY, 100) > 60
