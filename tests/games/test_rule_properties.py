"""Seeded properties of the rules themselves, with no speech."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.referee import kinds, walks
from tests.support.typed import usual_content
from voice_game.benchmarks.games.on_the_rules import success_rates
from voice_game.core.game import Setup
from voice_game.core.players import Level, computer_player, person
from voice_game.games.cadomino import rules as cadomino
from voice_game.games.cadomino.layout import CHAINS
from voice_game.games.doggone import computer
from voice_game.games.doggone import rules as doggone
from voice_game.games.doggone.board import DOGHOUSE, End, Place

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
seeds = st.integers(-(2**32), 2**32)
randoms = st.randoms(use_true_random=True)  # Seeded by Hypothesis.


def players(count):
    return tuple(person(f"Player {seat}") for seat in range(count))


@st.composite
def deals(draw):
    style = draw(st.sampled_from(doggone.Style))
    long = style is not doggone.Style.CHALLENGE and draw(st.booleans())
    options = frozenset([doggone.ALL_DOMINOES] if long else [])
    setup = Setup(style, players(draw(st.integers(2, 4))), draw(seeds), options)
    return doggone.deal(setup, usual_content().pieces)


@st.composite
def layouts(draw):
    setup = Setup("cadomino", players(draw(st.integers(1, 6))), draw(seeds))
    return cadomino.set_out(setup, usual_content().pieces)


def random_game(position, random):
    """Every position, to the end. A domino takes a play, a draw, a scramble and three misses."""
    for _ in range(36 * 6):
        yield position
        if doggone.outcome(position):
            return
        if step := doggone.forced_step(position):
            position = step.position
        else:
            position = doggone.play(position, random.choice(doggone.legal_moves(position)))
    pytest.fail("the game did not end")


def dominoes(position):
    places = (*position.hands, position.pile, position.aside, *(r.dominoes for r in position.board))
    return kinds(domino for place in places for domino in place)


@seeded
@given(deals(), randoms)
def test_every_doggone_game_ends_with_no_domino_made_or_lost(deal, random):
    assert dominoes(deal).total() == 36
    assert all(dominoes(position) == dominoes(deal) for position in random_game(deal, random))


@seeded
@given(deals(), randoms)
def test_doggone_accepts_every_offered_move_and_no_other(deal, random):
    for position in random.sample(list(random_game(deal, random)), 3):
        halves, accepted = (*position.halves, DOGHOUSE), set()
        made_up = [End(place, 0, half) for place in Place for half in halves]
        for a, b, end in product(halves, halves, [*position.ends, *made_up]):
            move = doggone.Move((a, b), end)
            try:
                doggone.play(position, move)
            except doggone.IllegalMoveError:
                continue
            accepted.add(move)
        assert accepted == set(doggone.legal_moves(position))


@seeded
@given(deals(), randoms, st.sampled_from(Level))
def test_a_computer_cannot_peek_at_the_pile(deal, random, strength):
    position = random.choice([p for p in random_game(deal, random) if doggone.legal_moves(p)])
    stirred = replace(position, pile=position.pile[::-1], aside=())
    robot = computer_player("gizmo", "Gizmo", strength)
    assert computer.next_move(position, robot) == computer.next_move(stirred, robot)


def cards(position):
    face_up = [position.current.card.animal] if position.card_is_open else []
    return Counter([*position.deck, *position.discards, *sum(position.won, ()), *face_up])


@seeded
@given(layouts(), randoms, st.sampled_from([*CHAINS]), st.booleans())
def test_every_cadomino_game_ends_with_no_card_made_or_lost(position, random, rung, race):
    history = [position]
    for _ in range(2000):
        position = cadomino.turn_up(position, rung, None if race else position.turn)
        assert cards(position) == Counter(list(position.layout.animals))
        seat, animal = random.choice(cadomino.legal_calls(position))
        action = random.choices(["right", "guess", "skip", "undo"], [4, 3, 1, 1])[0]
        if action == "undo":
            position = cadomino.take_back(position, history[-1])
        elif action != "skip":
            history.append(position)
            called = position.current.chain[-1] if action == "right" else animal
            position = cadomino.call(position, seat, called)
        assert cards(position) == Counter(list(position.layout.animals))
        if cadomino.outcome(position):
            return
    pytest.fail("the game did not end")


@seeded
@given(layouts(), st.booleans())
def test_cadomino_accepts_every_offered_call_and_no_other(position, race):
    open_card = cadomino.turn_up(position, Level.NORMAL.rung, None if race else position.turn)
    for position in (open_card, cadomino.discard_open_card(open_card)):
        accepted = []
        for seat, animal in product(range(7), [*position.layout.animals, "unicorn"]):
            try:
                cadomino.call(position, seat, animal)
            except cadomino.IllegalCallError:
                continue
            accepted.append((seat, animal))
        assert accepted == cadomino.legal_calls(position)


@seeded
@given(layouts())
def test_every_card_has_one_answer_on_the_third_domino_from_either_start(position):
    layout = position.layout
    for start in position.deck:
        card, (one_way, other_way) = layout.card(start), walks(layout.dominoes, start)
        hiding = [
            animal.name for animal in layout.animals.values() if animal.present == card.present
        ]
        assert hiding == [one_way[3]] == [other_way[3]]
        for way in (one_way, other_way):
            assert [layout.animals[name].colour for name in way].index(card.colour) == 3


def test_an_empty_deck_is_refilled_from_the_discards():
    position = cadomino.set_out(Setup("cadomino", players(2), 1), usual_content().pieces)
    turned_up = []
    for _ in range(48):
        position = cadomino.turn_up(position, Level.NORMAL.rung, None)
        turned_up.append(position.current.card.animal)
    assert sorted(turned_up[:24]) == sorted(turned_up[24:]) == sorted(position.layout.animals)
    assert turned_up[:24] != turned_up[24:]


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_no_rule_of_thumb_beats_luck(level):
    rates = success_rates(usual_content().pieces, level, cards=3000)
    assert max(rates.values()) <= 100 / CHAINS[level.rung] + 3, rates
