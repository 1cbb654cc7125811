"""Cadomino as it is heard."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.games.positions import after_setup, resumed_at
from tests.games.referee import check_card, walks
from tests.support.typed import Typed
from voice_game.core.players import Level
from voice_game.games.cadomino.layout import Animal, Card, Layout
from voice_game.games.cadomino.rules import Round
from voice_game.settings.schema import Settings

COLOURS = ("red", "green", "yellow", "blue", "pink", "purple")
RINGS = (
    ("tiger", "crab", "deer", "caterpillar", "monkey", "fish"),
    ("owl", "pig", "ladybug", "panda", "horse", "octopus"),
    ("zebra", "goat", "lion", "snail", "rabbit", "chicken"),
    ("elephant", "kangaroo", "dinosaur", "penguin", "squirrel", "crocodile"),
)
READING = (
    *(("owl", "pig"), ("crab", "tiger"), ("zebra", "goat")),
    *(("crab", "deer"), ("goat", "lion"), ("ladybug", "pig")),
    *(("panda", "ladybug"), ("deer", "caterpillar"), ("lion", "snail")),
)


def printed_example(position):
    """Tiger/crab, crab/deer, deer/caterpillar on blue. Each player has won one card."""
    presents = iter({animal.present for animal in position.layout.animals.values()} - {"drum"})
    rings = tuple(
        tuple(
            Animal(name, colour, "drum" if name == "caterpillar" else next(presents))
            for name, colour in zip(ring, COLOURS, strict=True)
        )
        for ring in RINGS
    )
    layout = Layout(rings)
    deck = tuple(name for name in layout.animals if name not in ("tiger", "owl", "pig"))
    card = Round(layout.card("tiger"), Level.NORMAL.rung, READING, position.current.seat)
    return replace(position, layout=layout, deck=deck, won=(("owl",), ("pig",)), round=card)


@pytest.fixture
def race():
    return resumed_at(printed_example, game="cadomino")


@pytest.fixture
def easy():
    return Typed(game="cadomino", names=["Mia", "Leo"], level=Level.EASY)


def chain(talk):
    (way,) = walks(talk.table["read"], talk.table["card"]["animal"])
    return way


def changes(talk):
    return [table["change"] for table in talk.of_kind("table")]


def test_the_printed_example_is_read_among_decoys(race):
    assert Card(**race.table["card"]) == Card("tiger", "blue", "drum")
    check_card(race.table)
    assert (
        "Start at the tiger. Stop on blue. Find the drum. "
        "Owl and pig. Crab and tiger. Zebra and goat. "
        "Crab and deer. Goat and lion. Ladybug and pig. "
        "Blue panda and ladybug. Deer and blue caterpillar. Lion and blue snail."
    ) in race.opening


def test_the_printed_example_is_won_by_the_caterpillar(race):
    assert race.say("Found it, caterpillar!") == "Caterpillar! Who found it?"
    assert "drum" in race.say("Leo")
    assert race.dialogue.scores == {"Mia": 1, "Leo": 2}
    assert changes(race)[-2:] == ["right", "card"]


def test_the_printed_example_is_lost_by_the_deer_and_the_chain_is_walked(race):
    assert race.say("Found it, deer!") == "Deer! Who found it?"
    assert "tiger, crab, deer, caterpillar." in race.say("Mia")
    assert race.dialogue.scores == {"Mia": 0, "Leo": 1}
    assert changes(race)[-2:] == ["wrong", "card"]


def test_a_race_offers_every_animal_to_anybody(race):
    assert race.dialogue.prompt.player is None
    assert sorted(race.choices) == sorted(f"found it {name}" for name in race.table["animals"])


def test_a_name_in_the_call_skips_the_question(race):
    assert race.say("Leo found it, caterpillar").startswith("Caterpillar!")
    assert race.dialogue.scores["Leo"] == 2


@pytest.mark.parametrize(("answer", "winner"), [("yes", "Mia"), ("no", "Leo")])
def test_me_is_followed_by_a_guess_at_who_spoke(race, answer, winner):
    race.say("found it caterpillar")
    assert race.say("Me!") == "Was it Mia?"
    race.say(answer)
    assert race.dialogue.scores[winner] == 2


def test_an_animal_may_be_called_as_it_was_read(race):
    assert race.say("Found it, the blue caterpillar!") == "Caterpillar! Who found it?"


def test_a_bare_animal_is_thinking_aloud_until_it_is_asked_for(race):
    assert race.say("deer") == ""
    assert race.say("found it") == "Which animal?"
    assert race.say("deer") == "Deer! Who found it?"


def test_no_during_the_rustle_takes_the_call_back(race):
    race.say("Mia found it deer", finish=False)
    race.say("no")
    assert changes(race) == ["resume"]
    assert race.state.endswith("race")


def test_a_call_can_be_corrected_during_the_rustle(easy):
    *_, slip, answer = chain(easy)
    easy.say(f"found it {slip}", finish=False)
    easy.say(f"found it {answer}")
    assert easy.dialogue.scores == {"Mia": 1, "Leo": 0}


def test_a_rivals_shout_during_the_rustle_changes_nothing(race):
    race.say("Mia found it caterpillar", finish=False)
    race.say("found it deer")
    assert race.dialogue.scores == {"Mia": 2, "Leo": 1}


def test_undo_restores_the_score_and_brings_a_fresh_card(race):
    race.say("Mia found it deer")
    seen = {table["card"]["animal"] for table in race.of_kind("table")}
    race.say("I didn't say that")
    assert changes(race)[-2:] == ["undo", "card"]
    assert race.dialogue.scores == {"Mia": 1, "Leo": 1}
    assert race.table["card"]["animal"] not in seen


def test_skip_costs_nothing(race):
    race.say("skip")
    assert race.table["card"]["animal"] != "tiger"
    assert race.dialogue.scores == {"Mia": 1, "Leo": 1}


def test_clues_stop_short_of_the_answer(race):
    clues = [race.say("give me a clue").partition(".")[0] for _ in range(3)]
    assert clues == ["The tiger is with the crab", *["The crab is with the deer"] * 2]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who's with the crab", "The crab is with the deer, and with the tiger."),
        (
            "who's with the dinosaur",
            "The dinosaur is with the blue penguin, and with the kangaroo.",
        ),
        ("what's the card", "Start at the tiger. Stop on blue. Find the drum."),
        ("read the table", "Owl and pig. Crab and tiger."),
        ("what does Leo have", "Leo has one present: the "),
        ("whose turn", "It's a race, so anyone can answer."),
        ("how many left", "Mia needs three more presents and Leo needs three more presents."),
    ],
)
def test_a_question_is_answered_and_the_open_one_comes_back(race, question, answer):
    open_question = race.of_kind("say")[-1]["text"]
    reply = race.say(question)
    assert reply.startswith(answer)
    assert reply.endswith(open_question)
    assert changes(race) == ["resume"]


def test_on_easy_a_slip_gets_the_step_again_and_costs_nothing(easy):
    way = chain(easy)
    assert easy.opening.startswith(f"Mia, follow the {way[0]}.")
    for here, there in pairwise(way):
        assert easy.say(here).endswith(f"Who's with the {here}?")
        assert changes(easy) == ["card"]
        easy.say(there)
    assert changes(easy) == ["card", "right", "card"]
    assert easy.dialogue.prompt.player == "Leo"


def test_on_easy_a_silence_brings_the_pairs_again(easy):
    assert easy.wait().endswith(easy.opening)


def test_on_easy_a_child_who_knows_may_jump_to_the_answer(easy):
    easy.say(f"found it {chain(easy)[-1]}")
    assert easy.dialogue.scores == {"Mia": 1, "Leo": 0}


def test_a_call_out_of_turn_does_not_count(easy):
    assert easy.say(f"Leo found it {chain(easy)[-1]}").startswith("It's Mia's turn.")
    assert changes(easy) == ["card"]


def test_different_levels_take_turns_each_at_their_own():
    levels = {"Mia": "easy", "Leo": "normal", "Ava": "hard"}
    family = Settings(players=[{"name": name, "level": level} for name, level in levels.items()])
    talk = Typed(game="cadomino", settings=family)
    for name, chains in zip(levels, (2, 3, 4), strict=True):
        assert (talk.dialogue.prompt.player, len(talk.table["read"])) == (name, 3 * chains)
        talk.say(talk.right_answer())


def test_either_way_of_playing_can_be_chosen_outright(easy):
    easy.say("let's race")
    assert easy.dialogue.prompt.player is None
    easy.say("take turns")
    assert easy.dialogue.prompt.player == "Mia"


def test_a_hard_card_is_read_again_until_somebody_calls():
    talk = Typed(game="cadomino", names=["Mia", "Leo"], level=Level.HARD)
    reading = talk.opening[talk.opening.index("Start at") :]
    assert [talk.wait(), talk.wait()] == [reading, reading]


@pytest.mark.parametrize("level", Level)
def test_a_computer_thinks_for_a_while_before_it_calls(level):
    talk = Typed(game="cadomino", names=["Mia"], level=level, options=["race"])
    while len(changes(talk)) == 1:
        talk.wait()
    assert 5 < talk.clock < 25
    assert talk.of_kind("table")[1]["player"] != "Mia"


def test_a_slip_in_practice_gets_the_step_again_and_practice_scores_nothing():
    talk = after_setup("presents", "five")
    assert "practise" in talk.opening
    for there in chain(talk)[1:]:
        assert len(talk.choices) == 3
        assert "again" in talk.say(next(choice for choice in talk.choices if choice != there))
        talk.say(there)
    assert changes(talk) == ["card", "card"]
    assert talk.dialogue.scores["Rocket"] == 0


def test_the_sketch_shows_the_card_and_keeps_its_secret(race):
    assert race.dialogue.sketch() == [
        "Card: from the tiger to blue, for the drum",
        "Dominoes: " + ", ".join(f"{a}/{b}" for a, b in READING),
        "On blue: panda, caterpillar, snail",
        "Presents: Mia 1, Leo 1",
    ]
