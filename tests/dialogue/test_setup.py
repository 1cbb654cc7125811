import re

import pytest

from tests.support.typed import Typed
from voice_game.core.players import Level
from voice_game.core.turn import Cue
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves


def answer(talk, *answers):
    return [talk.say(words) for words in answers][-1]


def players(talk):
    return {player.name: player for player in talk.dialogue.scene.match.setup.players}


def finish_game(talk):
    while not talk.over:
        talk.say(talk.right_answer() or talk.choices[0])


def test_a_lone_child_is_at_her_practice_move_after_four_answers():
    talk = Typed()
    assert talk.opening == "Hello! How many players?"
    said = answer(talk, "just me", "trumpet", "I'm five", "dogs")
    assert "practise" in said
    assert talk.dialogue.prompt.player == "Trumpet"
    trumpet, robot = players(talk).values()
    assert (trumpet.level, trumpet.sound) == (Level.EASY, Cue.TRUMPET)
    assert (robot.computer, robot.level) == (True, Level.EASY)


def test_returning_players_answer_twice_and_are_not_taught_again():
    first = Typed()
    answer(first, "two", "trumpet", "five", "rocket", "nine", "dogs")
    finish_game(first)
    talk = Typed(saves=NoSaves(first.saves.snapshot))
    assert re.fullmatch("Hello! .* last time.* Trumpet and Rocket again[?]", talk.opening)
    assert "practise" not in answer(talk, "yes", "dogs")
    assert [player.level for player in players(talk).values()] == [Level.EASY, Level.HARD]


def test_each_kind_of_game_is_taught_once():
    talk = Typed(names=["Mia"])
    talk.say("dogs")
    finish_game(talk)
    assert "practise" in answer(talk, "no", "yes", "bones")


def test_a_nickname_picked_afresh_is_asked_its_age_again():
    first = Typed()
    answer(first, "one", "banana", "ten", "dogs")
    finish_game(first)
    talk = Typed(saves=NoSaves(first.saves.snapshot))
    assert "How old" in answer(talk, "no", "one", "banana")


def test_flags_for_game_and_players_start_at_once():
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    assert talk.table["change"] == "deal"
    assert "Hello" not in talk.opening
    assert "practise" not in talk.opening


def test_only_what_is_missing_is_asked():
    assert Typed(names=["Mia", "Leo"]).state.endswith("which-game")
    talk = Typed(game="super-woof", level=Level.HARD)
    answer(talk, "one", "rocket")
    assert talk.table["game"] == "super-woof"


@pytest.mark.parametrize(
    ("game", "count", "limit"), [(None, "seven", "six"), ("doggone", "5", "four")]
)
def test_too_many_players_get_the_reason_and_the_question_again(game, count, limit):
    said = Typed(game=game).say(count)
    assert limit in said
    assert said.endswith("How many players?")


def test_five_players_are_not_asked_which_game():
    talk = Typed(names=list("ABCDE"))
    assert talk.table["game"] == "cadomino"


def test_a_name_is_taken_only_once():
    talk = Typed()
    said = answer(talk, "two", "rocket", "six", "rocket")
    assert "already" in said
    assert "Rocket" not in talk.choices


def test_undo_in_the_set_up_takes_back_one_answer_at_a_time():
    talk, asked = Typed(), []
    for words in ("two", "trumpet", "five", "rocket", "eight"):
        asked.append(talk.dialogue.prompt)
        talk.say(words)
    for question in reversed(asked):
        talk.say("I didn't say that")
        assert talk.dialogue.prompt == question
    assert talk.say("undo").startswith("There's nothing to take back.")


def test_the_youngest_starts_whatever_the_order_in_the_settings():
    settings = Settings(players=[{"name": "Leo", "age": 8}, {"name": "Mia", "age": 5}])
    assert Typed(settings=settings, game="doggone").dialogue.prompt.player == "Mia"


def test_the_menu_offers_three_at_a_time_and_reaches_every_game():
    talk = Typed(names=["Mia"])
    pages = " ".join([talk.opening, talk.say("more games"), talk.say("more games")]).lower()
    assert all(title in pages for title in talk.choices)
    assert len(talk.choices) == 6


def test_the_household_is_offered_and_one_of_them_can_play_alone():
    settings = Settings(players=[{"name": "Mia", "age": 5}, {"name": "Leo"}])
    talk = Typed(settings=settings)
    assert talk.opening == "Hello! Are Mia and Leo playing?"
    assert "Mia, Leo or Rocket?" in answer(talk, "no", "one")
    answer(talk, "mia", "dogs")
    assert players(talk)["Mia"].level is Level.EASY


def test_a_named_child_with_no_age_is_asked_once():
    settings = Settings(players=[{"name": "Mia"}])
    first = Typed(settings=settings)
    assert "How old" in first.say("yes")
    first.say("four")
    assert "How old" not in Typed(settings=settings, saves=NoSaves(first.saves.snapshot)).say("yes")


def test_a_name_that_cannot_be_heard_is_asked_about():
    settings = Settings(players=[{"name": "Siobhán", "age": 7}, {"name": "Leo", "age": 7}])
    speaker = {"can_hear": lambda name: name != "Siobhán"}
    assert answer(Typed(settings=settings, speaker=speaker), "no", "one").endswith(
        "Is Siobhán playing?"
    )
    race = Typed(settings=settings, speaker=speaker, game="cadomino")
    assert race.say(race.right_answer()).endswith("Was it Siobhán?")
    race.say("yes")
    assert race.dialogue.scores == {"Siobhán": 1, "Leo": 0}


def test_sounds_like_stands_for_the_name():
    settings = Settings(players=[{"name": "Siobhán", "sounds_like": "shove on"}, {"name": "Leo"}])
    talk = Typed(settings=settings, speaker={"can_hear": str.isascii}, game="cadomino")
    assert talk.say(talk.right_answer()).endswith("Who found it?")
    talk.say("shove on")
    assert talk.dialogue.scores["Siobhán"] == 1


@pytest.mark.parametrize(
    "name",
    ["No", "Stop", "Zoë", "Mary-Jane", "{dog}", "[bold]", "(a|b)", "<break>", "[[h@l'oU]]", "../x",
     "{0.__class__}", "%s", "!!!", "Tiger", "Gizmo", "7"],
)  # fmt: skip
def test_any_name_stays_text_and_can_win(name):
    talk = Typed(game="cadomino", names=[name, "Leo"], computers=1)
    while not talk.over:
        talk.say(talk.right_answer() or talk.choices[0])
    assert talk.of_kind("game_over")[0]["winners"] == [name]
    assert any(f"{name} " in event["text"] for event in talk.of_kind("say"))
    assert len(players(talk)) == 3


def test_a_rematch_starts_with_the_next_player():
    talk = Typed(game="super-woof", names=["Mia", "Leo"])
    finish_game(talk)
    talk.say("play again")
    assert (talk.table["change"], talk.dialogue.prompt.player) == ("deal", "Leo")


@pytest.mark.parametrize("request_", ["new game", "play again", "let's play bones"])
def test_giving_up_a_game_asks_first(request_):
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    talk.say(talk.choices[0])
    table, choices = talk.table, talk.choices
    assert "end this game" in talk.say(request_)
    talk.say("no")
    assert (talk.table, talk.choices) == (table, choices)
    answer(talk, request_, "yes")
    assert talk.table != table or talk.state.endswith("which-game")


def test_naming_another_game_in_the_middle_of_one_keeps_the_players():
    talk = Typed()
    answer(talk, "two", "rocket", "six", "banana", "six", "dogs", "I want to play bones", "yes")
    assert (talk.table["game"], list(players(talk))) == ("super-woof", ["Rocket", "Banana"])
