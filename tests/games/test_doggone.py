"""The Doggone games as they are heard."""

import re
from dataclasses import replace

import pytest

from tests.games.positions import after_setup, resumed_at
from tests.games.referee import board
from tests.support.typed import Typed
from voice_game.core.players import Level
from voice_game.games.doggone.board import Row

NAMES = {"S": "spotted dog", "P": "poodle", "H": "husky", "B": "bulldog", "D": "doghouse"}
NAMES |= {"c": "crunchy", "q": "squeaky", "g": "giant"}


def dominoes(letters):
    return tuple((NAMES[a], NAMES[b]) for a, b in letters.split())


def at(mia, lines, *, leo="SP PH HB", pile="", game="doggone", **flags):
    """Dominoes are pairs of initials, and the lines are parted by slashes."""

    def rearrange(position):
        laid = zip(position.board, lines.split("/"), strict=True)
        rows = tuple(Row(row.edge, dominoes(letters)) for row, letters in laid)
        hands = (dominoes(mia), dominoes(leo))
        return replace(position, hands=hands, pile=dominoes(pile), board=rows)

    return resumed_at(rearrange, game=game, **flags)


def lines(talk):
    initials = {name: initial for initial, name in NAMES.items()}
    laid = (" ".join(initials[a] + initials[b] for a, b in row) for row in board(talk.table))
    return "/".join(laid)


def changes(talk):
    return [(table["change"], table["player"]) for table in talk.of_kind("table")[1:]]


def test_the_hand_is_read_by_kind_on_the_first_turn_only():
    talk = at("SP HB SP DD HB SP", "///")
    hand = "you have three spotted with poodle, two husky with bulldog, and a doghouse."
    assert f"Mia, {hand}" in talk.opening
    assert "Leo, you have" in talk.say("play spotted dog")
    assert "you have" not in talk.say("play husky and bulldog")
    assert talk.say("my dominoes").startswith("Mia, you have two spotted with poodle, ")


def test_one_name_is_enough_when_it_leaves_no_choice():
    talk = at("SP SP HB", "///")
    assert talk.say("play spotted dog").startswith("Spotted! With poodle. Two to go.")
    assert lines(talk) == "SP///"


def test_a_real_choice_is_asked_about_once():
    talk = at("SP SH HB", "///")
    assert talk.say("play spotted dog") == "With husky or poodle?"
    assert talk.choices == ["husky", "poodle"]
    assert talk.say("husky").startswith("Spotted with husky!")
    assert lines(talk) == "SH///"


def test_the_other_half_answers_the_question_and_is_never_the_next_players_move():
    talk = at("SP SH HB", "///")
    talk.say("play spotted dog")
    talk.say("and poodle")
    talk.say("and poodle")
    assert lines(talk) == "SP///"


def test_a_dog_that_is_not_open_names_the_domino_that_has_it():
    talk = at("SP HB", "SH///")
    assert talk.say("play spotted dog").startswith("Poodle with spotted!")
    assert lines(talk) == "SH/PS//"


@pytest.mark.parametrize(
    ("before", "phrase", "after"),
    [
        ("/PS/HB DD/", "play spotted dog", "SH/PS/HB DD/"),
        ("SP/PS/HB DD/", "play spotted dog", "SP/PS SH/HB DD/"),
        ("SP/PB/HB DD/", "play spotted dog", "SP/PB/HB DD SH/"),
        ("/PS/HB DD/", "play spotted dog on the line", "/PS SH/HB DD/"),
        ("/PS/HB DD/", "play spotted dog on the doghouse", "/PS/HB DD SH/"),
        ("/PS//BS", "play spotted dog on line four", "/PS//BS SH"),
        ("/PS//BS", "the spotted one", "SH/PS//BS"),
        ("/PS//BS", "play doghouse", "/PS DD//BS"),
        ("/PS//BH", "play doghouse on husky", "/PS//BH DD"),
    ],
)
def test_a_dog_takes_its_edge_then_a_line_then_a_doghouse_unless_told(before, phrase, after):
    talk = at("SH DD", before)
    talk.say(phrase)
    assert lines(talk) == after


@pytest.mark.parametrize(
    ("before", "phrase", "reason"),
    [
        ("///", "play bulldog", "You have no bulldog."),
        ("///", "play poodle and husky", "You have no poodle with husky."),
        ("SP//HP/", "play husky", "No husky is open."),
        ("///", "play husky on the doghouse", "Husky doesn't fit there."),
        ("///", "play doghouse", "A doghouse needs a dog at the end of a line."),
        ("SP DD///", "play doghouse", "A doghouse needs a dog at the end of a line."),
    ],
)
def test_a_move_that_does_not_fit_gets_the_reason_and_a_way_on(before, phrase, reason):
    talk = at("SP SH DD", before)
    reply = talk.say(phrase)
    assert reply.startswith(reason)
    assert "poodle" in reply.removeprefix(reason)
    assert changes(talk) == []


def test_the_winning_doghouse_needs_no_question():
    talk = at("DD", "SP/PH//")
    talk.say("play doghouse")
    assert talk.of_kind("game_over") == [
        {"event": "game_over", "winners": ["Mia"], "reason": "won"}
    ]


def test_equal_counts_share_a_blocked_game():
    talk = at("SP SH", "SP/PB/HB/BS", leo="SH")
    talk.say("play spotted dog and poodle")
    assert talk.of_kind("game_over")[0] == {
        "event": "game_over",
        "winners": ["Mia", "Leo"],
        "reason": "blocked",
    }


def test_on_easy_two_dogs_are_offered_and_the_other_half_is_chosen():
    talk = at("SP SH HB", "///", level=Level.EASY)
    assert len(talk.dialogue.scene.question.options) == 2
    talk.say("spotted")
    assert changes(talk) == [("play", "Mia")]


def test_in_the_challenge_a_doghouse_shuts_its_line_and_shrinks_the_hand():
    talk = at("DD PH HB", "SB///", pile="SB SP", game="doggone-challenge")
    assert "Mia has only two now." in talk.say("play doghouse")
    assert "spotted with bulldog" in talk.say("play poodle")
    assert changes(talk) == [("play", "Mia"), ("play", "Mia"), ("draw", "Mia")]
    assert len(talk.table["hands"]["Mia"]) == 2
    assert talk.say("read the table").startswith("Line one is shut. Line two ends in husky.")


def test_super_woof_is_played_at_either_end():
    talk = at("cq cg", "cg gc", leo="qg cg", game="super-woof")
    talk.say("play crunchy and squeaky at the other end")
    assert lines(talk) == "qc cg gc"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("my dominoes", "Mia, you have spotted with poodle, and spotted with husky."),
        ("what does Leo have", "Leo has two husky with bulldog."),
        ("what's open", "Poodle and bulldog are open."),
        ("what can I play", "You can play poodle with spotted."),
        ("read the table", "Line one ends in poodle. Line two is empty, and needs poodle."),
        ("whose turn", "It's Mia's turn."),
        ("how many left", "Mia has two dominoes and Leo has two dominoes."),
    ],
)
def test_a_question_is_answered_and_the_open_one_comes_back(question, answer):
    talk = at("SP SH", "SP//HB/", leo="HB HB")
    open_question = talk.of_kind("say")[-1]["text"]
    reply = talk.say(question)
    assert reply.startswith(answer)
    assert reply.endswith(open_question)
    assert changes(talk) == []


@pytest.mark.parametrize("game", ["dogs", "challenge", "bones"])
@pytest.mark.parametrize(("seed", "age"), [(1, "five"), (2, "eight"), (3, "eight"), (4, "ten")])
def test_the_practice_plays_the_domino_that_it_describes(game, seed, age):
    talk = after_setup(game, age, seed)
    first, second = re.search(r"You have (\w+) with (\w+)\.", talk.opening).groups()
    *_, suggestion = re.findall('"(.+?)"', talk.opening)
    assert talk.say("help").startswith(f"{first.title()} fits")
    assert [option.label for option in talk.dialogue.scene.question.options] == [first]
    assert "That's how it works." in talk.say(suggestion)
    (played,) = (domino for row in board(talk.of_kind("table")[1]) for domino in row)
    assert [half.split()[0] for half in played] == [first, second]


def test_the_sketch_shows_the_ends_and_the_hands():
    talk = at("SH DD", "SP PH//HB DD/", leo="HB", pile="SP", game="doggone-challenge")
    assert talk.dialogue.sketch() == [
        "Line 1, from spotted dog: 2 laid, ends in husky",
        "Line 2, from poodle: unused",
        "Line 3, from husky: 2 laid, ends in doghouse",
        "Line 4, from bulldog: unused",
        "Mia: doghouse, spotted dog/husky",
        "Leo: husky/bulldog",
        "Pile: 1",
    ]
    assert Typed(game="super-woof", names=["Mia"]).dialogue.sketch()[0] == "Line: empty"
