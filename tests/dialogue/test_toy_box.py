"""What she keeps, and what greets her."""

import pytest

from tests.support.playing import by_voice, card_of, finish, lose_card, next_day, win_card
from tests.support.typed import Typed, usual_content
from voice_game.core.turn import ONLY_WORDS
from voice_game.settings.schema import Settings
from voice_game.storage.saves import open_saves

SHELF = "repair.shelf"


def toys(talk):
    return [name.removeprefix("present.") for name in talk.sounds_after("what's in my toy box")]


def won(talk, name="Mia"):
    rights = (t for t in talk.of_kind("table") if (t["change"], t["player"]) == ("right", name))
    return [table["card"]["present"] for table in rights][::-1]


def with_two_toys(**flags):
    talk = by_voice(computers=0, **flags)
    win_card(talk)
    win_card(talk)
    return talk


def test_an_empty_box_says_how_it_fills():
    for talk in (Typed(), by_voice()):
        state = talk.state
        assert "Every present that you win" in talk.say("what's in my toy box")
        assert talk.state == state


def test_a_wrong_call_takes_no_toy_out_of_it():
    talk = with_two_toys()
    assert toys(talk) == won(talk)
    talk.say("carry on")
    lose_card(talk)
    assert {*toys(talk)} == {*won(talk)}


def test_a_call_that_is_undone_leaves_no_toy():
    talk = with_two_toys()
    talk.say("undo")
    assert toys(talk) == won(talk)[1:]


def test_toys_and_wins_outlast_other_games_and_the_power(tmp_path):
    with open_saves(usual_content(), tmp_path) as saves:
        finish(first := by_voice(saves=saves))
        first.say("match the dogs")
    with open_saves(usual_content(), tmp_path) as saves:
        talk = Typed(saves=saves)
        assert toys(talk) == won(first)
        talk.say("close the box")
        assert "won one game" in talk.say("how many games have I won")


def test_a_win_at_the_dogs_brings_a_present_that_she_lacks():
    talk = Typed(game="doggone", names=["Mia"], seed=1)
    wins = 0
    while wins < 3:
        finish(talk)
        wins += talk.of_kind("game_over")[-1]["winners"] == ["Mia"]
        assert len(toys(talk)) == wins
        talk.say("carry on")
        talk.say("play again")


def test_she_plays_with_a_toy_by_name_by_place_or_by_a_clap():
    talk = with_two_toys()
    newest, oldest = toys(talk)
    assert talk.sounds_after(oldest) == talk.sounds_after("again") == [f"present.{oldest}"]
    assert talk.sounds_after("the first one") == [f"present.{newest}"]
    talk.clap()
    assert talk.of_kind("sound")[-2]["name"] == f"present.{oldest}"
    assert talk.state == SHELF


@pytest.mark.parametrize(
    "leave",
    [
        *(lambda talk, w=w: talk.say(w) for w in ("carry on", "I'm done", "go back", "no")),
        Typed.wait,
        Typed.press,
        lambda talk: [talk.be_missed() for _ in range(3)][-1],
    ],
)
def test_leaving_it_brings_the_question_back_and_changes_nothing(leave):
    talk = with_two_toys()
    state, table = talk.state, talk.table
    toys(talk)
    assert "Who's with" in leave(talk)
    assert (talk.state, talk.table) == (state, table)


def test_an_answer_and_stop_work_with_the_box_open():
    talk = with_two_toys()
    toys(talk)
    assert "three presents" in talk.say(f"found it {card_of(talk).chain[-1]}")
    toys(talk)
    assert talk.say("stop").endswith("Bye!")


def test_it_opens_in_a_pause_and_the_pause_goes_on():
    talk = with_two_toys()
    talk.say("pause")
    assert len(toys(talk)) == 2
    talk.wait()
    assert talk.state == "paused"
    toys(talk)
    assert "Who's with" in talk.say("carry on")


def test_she_can_ask_for_a_toy_with_the_box_shut():
    talk = with_two_toys()
    state, toy = talk.state, won(talk)[0]
    assert talk.sounds_after(f"can I play with my {toy}") == [f"present.{toy}"]
    assert "wait for the joke book" in talk.say("tell me a joke")
    assert talk.state == state


@pytest.mark.parametrize(
    "words", ["cuddle the {}", "can I have a go on the {}", "Mummy, look, I got a {}!"]
)
def test_a_toy_is_played_with_whatever_she_says_about_it(words):
    talk = with_two_toys()
    toy = toys(talk)[1]
    assert talk.sounds_after(words.format(toy)) == [f"present.{toy}"]


def test_the_box_stays_open_for_chat_and_for_a_toy_that_she_lacks():
    talk = with_two_toys()
    lacking = min({"teddy", "drum", "kite"} - {*toys(talk)})
    assert f"The {lacking} is still to be won." in talk.say(lacking)
    talk.say("I love you")
    assert talk.state == SHELF


def test_boxes_that_are_opened_together_say_whose_each_toy_is():
    family = [{"name": "Mia", "age": 5}, {"name": "Leo", "age": 5}]
    first = by_voice("presents", *family)
    for _ in range(2):
        win_card(first)
    talk = Typed(settings=Settings(players=family), saves=next_day(first))
    said = talk.say("toy box")
    assert all(f"{name}'s {won(first, name)[0]}." in said for name in ("Mia", "Leo"))
    assert talk.sounds_after("Leo's toy box") == [f"present.{won(first, 'Leo')[0]}"]


def test_each_child_has_her_own_and_a_leaver_keeps_hers():
    talk = by_voice("presents", {"name": "Mia", "age": 5}, {"name": "Leo", "age": 5})
    for _ in range(3):
        win_card(talk)
    assert toys(talk) == won(talk, "Leo")
    for words in ("carry on", "Mia is leaving", "yes"):
        talk.say(words)
    names = talk.sounds_after("what's in Mia's toy box")
    assert names == [f"present.{name}" for name in won(talk)]


def test_on_a_satellite_the_toys_are_played_with_in_words():
    talk = with_two_toys(speaker={"can": ONLY_WORDS})
    assert all(toy in talk.say("toy box") for toy in won(talk))
    assert "You" in talk.say(won(talk)[0])


def test_between_games_she_can_visit_every_animal():
    talk, heard = Typed(), set()
    for words in ("can I see the animals", *["more"] * 7):
        heard |= {*talk.sounds_after(words)}
    assert len(heard) == 24 + 17 + 4
    assert "it moos" in talk.say("cow")
    assert talk.say("all done").endswith("How many players?")
    assert "after this game" in by_voice().say("visit the animals")


def test_no_two_of_twenty_days_open_alike_and_surprises_come_with_games_played():
    family, talk, openings, endings = Settings(players=[{"name": "Mia", "age": 5}]), None, [], []
    for day in range(20):
        saves = talk and next_day(talk)
        talk = by_voice("presents" if day % 3 else "dogs", saves=saves, seed=day)
        openings.append(talk.opening)
        endings.append(finish(talk))
    assert len({*openings}) == len(openings)
    assert [day for day, said in enumerate(endings, 1) if "surprise" in said] == [2, 4, 7, 11, 16]
    talk = Typed(settings=family, saves=next_day(talk))
    assert talk.say("tell me a joke") != talk.say("tell me another joke")
    talk.say("what presents have I got")
    assert talk.say("joke book") != talk.say("again")
    assert talk.sounds_after("another one") == ["surprise.joke book"]
    hat, animal = talk.sounds_after("magic hat")
    assert (hat, animal.partition(".")[0] in ("animal", "dog")) == ("surprise.magic hat", True)
