"""Word budgets and manners, over simulated games."""

import re
from statistics import median

import pytest

from voice_game.benchmarks.games.kinds import (
    BASIC,
    CHALLENGE,
    KINDS,
    NAMES,
    RACE,
    SUPER_WOOF,
    TURNS,
)
from voice_game.core.players import Level

doggone_games = pytest.mark.parametrize(
    "kind", [BASIC, CHALLENGE, SUPER_WOOF], ids=lambda kind: kind.title
)


def length(texts):
    return sum(len(text.split()) for text in texts)


def replies(sitting):
    """What was said before each prompt, with the prompt."""
    said = []
    for event in sitting.events:
        if event["event"] == "say":
            said.append(event["text"])
        elif event["event"] == "prompt":
            yield said, event
            said = []


@doggone_games
@pytest.mark.parametrize("robots", [0, 1])
def test_the_median_doggone_turn_is_short_even_with_a_computers_move_in_it(room, kind, robots):
    turns, prompts = [], []
    for seed in range(6):
        sitting = room.play(kind, seed, NAMES[: 2 - robots], computers=robots)
        for said, prompt in replies(sitting):
            if prompt["state"].endswith("which"):
                turns[-1] += length(said)
            elif prompt["state"].endswith("turn"):
                turns.append(length(said))
                prompts.append(length(said[-1:]))
    assert median(turns) <= 25
    assert max(prompts) <= 15


@pytest.mark.parametrize("kind", [BASIC, SUPER_WOOF], ids=lambda kind: kind.title)
def test_a_hand_of_nine_takes_at_most_35_words(room, kind):
    for seed in range(60):
        (hand, _), _ = next(replies(room.seat(kind, seed)))
        assert hand.startswith("Mia, you have")
        assert length([hand]) <= 35


@pytest.mark.parametrize("kind", [RACE, TURNS], ids=lambda kind: kind.title)
@pytest.mark.parametrize(("children", "robots"), [(1, 0), (1, 1), (3, 0)])
def test_a_normal_card_takes_at_most_55_words_with_its_question(room, kind, children, robots):
    sitting = room.play(kind, 1, NAMES[:children], computers=robots)
    cards = [
        said[start - 1 :]
        for said, prompt in replies(sitting)
        if prompt["state"].endswith(("race", "turn"))
        for start in [i for i, text in enumerate(said) if text.startswith("Start at")][-1:]
    ]
    assert len(cards) >= 4
    assert max(map(length, cards)) <= 55


def test_no_line_speaks_of_sight(room):
    wordings = (text for texts in room.content.lines.wordings.values() for text in texts)
    assert [text for text in wordings if re.search(r"\b(look|see|left|watch)", text, re.I)] == []


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.title)
@pytest.mark.parametrize("level", Level)
def test_the_question_comes_last_with_few_options_and_after_the_players_name(room, kind, level):
    for said, prompt in replies(room.play(kind, 2, level=level)):
        assert re.search(r'(\?|"\.)$', said[-1])
        options = re.search(r"(\w+, )*\w+ or \w+", said[-1].removeprefix(f"{prompt['player']}, "))
        assert not options or options[0].count(",") + 2 <= (2 if level is Level.EASY else 3)
        if prompt["state"].endswith("turn"):
            assert prompt["player"] in " ".join(said)
