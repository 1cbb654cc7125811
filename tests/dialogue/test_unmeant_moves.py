"""Nothing moves the game that a player did not mean."""

import pytest

from tests.support.typed import Typed
from voice_game.core.events import Talk, Unsure
from voice_game.core.players import Level
from voice_game.core.turn import ONLY_WORDS
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

PAIR = ["Mia", "Leo"]


def alone(*calls, **flags):
    talk = Typed(game="cadomino", names=["Mia"], computers=0, seed=3, **flags)
    for animal in calls:
        talk.say(f"found it {animal}")
    return talk


def levels(talk):
    return [player.level for player in talk.dialogue.scene.match.setup.humans]


def play_out(talk):
    endings = len(talk.of_kind("game_over"))
    while len(talk.of_kind("game_over")) == endings:
        talk.say(talk.right_answer() or talk.choices[0])


def test_needing_the_toilet_three_times_pauses_and_loses_nothing():
    talk = alone("lion", options=["turns"])
    table = talk.table
    for text in ("I need the toilet", "I need the toilet", "mummy I need the toilet"):
        talk.say(text)
        assert talk.state == "paused"
    talk.wait()
    assert (talk.table, talk.dialogue.scores) == (table, {"Mia": 1})


@pytest.mark.parametrize(
    "sentence",
    ["where did you put my shoes", "mummy", "Oscar", "can we get a rabbit", "xyzzy plugh zork"],
)
def test_words_for_somebody_else_never_pick(sentence):
    talk = alone("lion", options=["turns"])
    talk.press()
    for _ in range(3):
        talk.say(sentence)
        talk.wait()
    assert (talk.table["change"], talk.dialogue.scores) == ("card", {"Mia": 1})


@pytest.mark.parametrize(
    "heard",
    [Talk("we need more milk"), Unsure("i think it's the crab", "found", {"animal": "crab"})],
)
def test_nor_does_a_sentence_that_the_recogniser_made_little_of(heard):
    talk = alone()
    talk.press()
    talk.send(heard)
    assert talk.state == "repair.pick.option"


@pytest.mark.parametrize("noise", ["aaah", "woof", "ba", "yes", "that one", "me"])
def test_a_deliberate_noise_picks(noise):
    talk = alone()
    talk.press()
    assert talk.say(noise).startswith("You picked")


@pytest.mark.parametrize(("after_misses", "presents"), [(True, 1), (False, 0)])
def test_a_wrong_pick_costs_a_present_only_if_no_repair_led_to_it(after_misses, presents):
    talk = alone("lion")
    answer = talk.right_answer().split()[-1]
    said = (talk.be_missed() and talk.be_missed()) if after_misses else talk.press()
    if answer in said.lower():
        talk.wait()
    talk.clap()
    said = talk.wait()
    assert talk.of_kind("table")[-2]["change"] == "wrong"
    assert talk.dialogue.scores == {"Mia": presents}
    assert ("gives one present back" in said) is not after_misses


def test_nor_does_a_wrong_yes_to_is_it():
    talk = alone("lion", speaker={"can": ONLY_WORDS})
    answer = talk.right_answer().split()[-1]
    talk.be_missed()
    if answer in talk.be_missed():
        talk.say("no")
    talk.say("yes")
    assert (talk.of_kind("table")[-2]["change"], talk.dialogue.scores) == ("wrong", {"Mia": 1})


@pytest.mark.parametrize("shout", ["found it crab", "Leo found it crab", "it's the crab"])
@pytest.mark.parametrize("before", [[], ["me"]])
def test_the_first_call_stands_against_a_later_shout(shout, before):
    talk = Typed(game="cadomino", names=PAIR)
    for text in ("found it squirrel", *before):
        talk.say(text)
    assert talk.say(shout).startswith("Squirrel was first.")
    talk.say("Mia")
    assert talk.dialogue.scores == {"Mia": 1, "Leo": 0}


def test_so_does_a_first_caller_who_has_not_yet_named_her_animal():
    talk = Typed(game="cadomino", names=PAIR)
    talk.say("Mia found it")
    assert talk.say("Leo found it squirrel") == "Mia was first. Which animal?"


@pytest.mark.parametrize(
    "correction", ["no, squirrel", "no, found it squirrel", "I mean the squirrel"]
)
def test_a_correction_changes_a_call(correction):
    talk = Typed(game="cadomino", names=PAIR)
    for text in ("found it crab", correction, "Mia"):
        talk.say(text)
    assert talk.dialogue.scores["Mia"] == 1


def test_undo_names_the_move_and_asks_before_a_second():
    talk = alone("lion", "chicken", "crab")
    assert talk.say("undo").startswith("Mia said crab.")
    assert talk.say("undo").endswith("Mia said chicken. Shall I take that back?")
    talk.say("undo")
    assert talk.dialogue.scores == {"Mia": 2}
    talk.say("yes")
    assert talk.dialogue.scores == {"Mia": 1}


def test_after_another_move_undo_needs_no_asking():
    talk = alone("lion")
    for text in (lambda: "undo", talk.right_answer, lambda: "undo"):
        talk.say(text())
    assert talk.dialogue.scores == {"Mia": 0}


def test_undo_in_her_own_words_is_asked_about_and_she_may_just_play_on():
    talk = alone("lion")
    assert talk.say("oops I did it wrong") == "Mia said lion. Shall I take that back?"
    talk.say("found it chicken")
    assert talk.dialogue.scores == {"Mia": 2}


@pytest.mark.parametrize("game", ["cadomino", "doggone", "doggone-challenge", "super-woof"])
def test_undo_can_be_undone_even_after_a_restart(game):
    first = Typed(game=game, names=["Mia"])
    for _ in range(2):
        first.say(first.right_answer() or first.choices[0])
    kept = {key: first.table.get(key) for key in ("scores", "hands", "lines", "pile")}
    for text in ("undo", "undo", "yes"):
        first.say(text)
    first.close()
    talk = Typed(saves=NoSaves(first.saves.snapshot), resume=True)
    for _ in range(2):
        assert "That counts again." in talk.say("put it back")
    assert {key: talk.table.get(key) for key in kept} == kept
    assert talk.say("put it back").startswith("I haven't taken anything back.")


@pytest.mark.parametrize("given_by", ["settings", "flag"])
def test_a_brothers_harder_lasts_one_game_against_a_grown_ups_level(given_by):
    settings = Settings(
        players=[{"name": "Mia", "level": "easy"} if given_by == "settings" else "Mia"]
    )
    flags = {"level": Level.EASY} if given_by == "flag" else {}
    talk = Typed(game="doggone", settings=settings, **flags)
    assert "just for this game" in talk.say("harder")
    assert levels(talk) == [Level.NORMAL]
    saved = NoSaves(talk.saves.snapshot)
    play_out(talk)
    talk.say("yes")
    assert (
        levels(talk)
        == levels(Typed(game="doggone", settings=settings, saves=saved, **flags))
        == [Level.EASY]
    )


def test_changed_settings_reach_a_resumed_game_and_its_rematch():
    first = Typed(game="cadomino", settings=Settings(players=[{"name": "Mia", "level": "hard"}]))
    first.close()
    settings = Settings(players=[{"name": "Mia", "level": "easy", "pick_by_sound": True}])
    talk = Typed(saves=NoSaves(first.saves.snapshot), settings=settings, resume=True)
    assert (len(talk.table["read"]), talk.state) == (6, "repair.pick.option")
    while not talk.over:
        talk.say(f"found it {talk.dialogue.scene.match.position.current.chain[-1]}")
    talk.say("play again")
    assert {player.level for player in talk.dialogue.scene.match.setup.players} == {Level.EASY}


def test_settings_that_have_not_changed_leave_a_resumed_games_level_alone():
    settings = Settings(players=[{"name": "Mia", "level": "easy"}])
    first = Typed(game="doggone", settings=settings, level=Level.HARD)
    assert levels(Typed(saves=NoSaves(first.saves.snapshot), settings=settings, resume=True)) == [
        Level.HARD
    ]


@pytest.mark.parametrize("text", ["oh dear", "no dear", "sorry dear"])
def test_an_exclamation_that_is_spelt_like_an_animal_is_no_call(text):
    talk = alone("lion", options=["turns"])
    for _ in range(3):
        talk.say(text)
    assert (talk.table["change"], talk.dialogue.scores) == ("card", {"Mia": 1})


def test_a_loose_reading_is_not_confirmed_by_being_said_again():
    talk = alone("lion", options=["turns"])
    for _ in range(4):
        assert talk.say("the one that clucks").endswith("Is your answer chicken?")
    assert talk.dialogue.scores == {"Mia": 1}
    talk.say("yes")
    assert talk.dialogue.scores == {"Mia": 2}


@pytest.mark.parametrize(
    ("game", "move", "regret"),
    [
        ("doggone", None, "no no I meant spotted"),
        ("cadomino", "found it crab", "oh I meant lion"),
    ],
)
def test_i_meant_after_a_move_asks_about_that_move_and_makes_no_other(game, move, regret):
    talk = Typed(game=game, names=PAIR, options=["turns"] if move else [])
    talk.say(move or talk.choices[0])
    table = talk.table
    assert talk.say(regret).endswith("Shall I take that back?")
    assert talk.table == table
    talk.say("yes")
    assert "undo" in [each["change"] for each in talk.of_kind("table")]


@pytest.mark.parametrize("lines", [["pause", "carry on"], ["let's play"]])
def test_a_call_outlasts_what_a_rival_says_before_the_verdict(lines):
    talk = Typed(game="cadomino", names=PAIR)
    talk.say("Mia found it squirrel", finish=False)
    for line in lines:
        talk.say(line)
    assert talk.dialogue.scores == {"Mia": 1, "Leo": 0}


def test_a_protest_to_a_brother_does_not_give_him_the_present():
    talk = Typed(game="cadomino", names=PAIR)
    talk.say("found it squirrel")
    talk.say("Leo I got there first")
    assert talk.dialogue.scores == {"Mia": 0, "Leo": 0}


@pytest.mark.parametrize("word", ["stop", "pause"])
def test_a_doubtful_call_for_a_break_is_checked_and_does_not_pick(word):
    talk = alone("lion", options=["turns"])
    talk.press()
    assert talk.mumble(word) == f"Did you say {word}?"
