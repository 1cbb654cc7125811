"""Each child's rung, and the robot that keeps pace."""

import pytest

from tests.support.playing import by_voice, card_of, finish, lose_card, next_day, win_card
from tests.support.typed import Typed
from voice_game.benchmarks.toy.players import on_the_ladder
from voice_game.core.ladder import Climb
from voice_game.core.players import Level
from voice_game.core.turn import Pause
from voice_game.settings.schema import Settings


def aged(age, **more):
    return by_voice("presents", {"name": "Mia", "age": age}, **more)


def robot(talk):
    return talk.dialogue.scene.match.setup.players[-1]


@pytest.mark.parametrize(
    ("start", "results", "rung"),
    [
        (2, "+++", 2),
        (2, "++++", 3),
        (2, "+++?+", 2),
        (2, "-+-", 1),
        (2, "+++--", 2),
        (2, "+++---", 1),
        (2, "++-+-+--", 1),
        (2, "--+++++++", 1),
        (2, "--++++++++", 2),
        (1, "------", 1),
        (5, "+++++", 5),
    ],
)
def test_runs_go_up_and_misses_go_down(start, results, rung):
    climb = Climb(start)
    for result in results:
        climb = climb.after({"+": True, "-": False, "?": None}[result])
    assert climb.rung == rung


@pytest.mark.parametrize(
    ("age", "rung", "pairs", "state"),
    [(3, 1, 6, "step"), (6, 2, 9, "step"), (8, 3, 6, "race"), (12, 4, 9, "race")],
)
def test_her_age_gives_a_starting_rung(age, rung, pairs, state):
    talk = aged(age)
    assert (talk.table["rung"], len(talk.table["read"])) == (rung, pairs)
    assert talk.state.endswith(state)
    thinking = [p for p in talk.turn.speech if isinstance(p, Pause) and p.seconds > 1]
    assert len(thinking) == 2 * (rung == 3)


def test_she_climbs_a_rung_a_game_is_told_once_and_is_still_there_tomorrow():
    talk, rungs = aged(5), []
    for _ in range(6):
        finish(talk)
        talk = aged(5, saves=next_day(talk))
        rungs.append(talk.table["rung"])
        said = " ".join(event["text"] for event in talk.of_kind("say"))
        assert ("Mia! Now" in said or "the top" in said) == (len(rungs) < 5)
    assert rungs == [2, 3, 4, 5, 5, 5]


def test_misses_end_the_race_kindly_and_undo_puts_her_back():
    talk = aged(8)
    lose_card(talk)
    said = lose_card(talk)
    assert "We'll take turns." in said
    assert "gentler" in said
    assert talk.table["rung"] == 2
    talk.say("undo")
    assert talk.table["rung"] == 3


def test_cards_won_with_clues_do_not_lift_her():
    talk = aged(5, computers=0)
    while not talk.over:
        talk.say("give me a clue")
        win_card(talk)
    talk.say("play again")
    assert talk.table["rung"] == 1


def test_each_child_is_on_her_own_rung():
    talk = by_voice("presents", {"name": "Mia", "age": 5}, {"name": "Leo", "age": 8})
    seen = []
    for _ in range(6):
        seen.append((player := talk.dialogue.prompt.player, card_of(talk).rung))
        (win_card if player == "Mia" else lose_card)(talk)
    assert seen == [("Mia", 1), ("Leo", 3)] * 2 + [("Mia", 1), ("Leo", 2)]


def test_easier_and_harder_move_one_rung_and_outlast_an_undo():
    talk = aged(6, computers=0)
    win_card(talk)
    for words, rung in (("harder", 3), ("undo", 3), ("harder", 4), ("easier", 3)):
        talk.say(words)
        assert talk.table["rung"] == rung
    assert "step three of five" in talk.say("what level am I on")


@pytest.mark.parametrize(
    "start",
    [
        lambda: aged(5, level=Level.NORMAL),
        lambda: by_voice("presents", {"name": "Mia", "age": 5, "level": "normal"}),
        lambda: Typed(game="cadomino", settings=Settings(players=[{"name": "Mia", "age": 6}])),
    ],
)
def test_a_level_that_was_given_holds_its_rung(start):
    talk = start()
    for _ in range(3):
        lose_card(talk)
    for _ in range(2):
        finish(talk)
        talk.say("play again")
    assert {table["rung"] for table in talk.of_kind("table")[-15:]} == {4}
    assert robot(talk).pace is None
    talk.say("easier")
    assert talk.table["rung"] == 1


def test_the_robot_tries_harder_after_her_win_unless_its_strength_is_set():
    talk = aged(5)
    before = robot(talk).pace
    finish(talk)
    talk.say("play again")
    assert robot(talk).pace == before + 1
    assert robot(aged(5, settings={"computer_strength": "hard"})).pace is None


def test_a_forgetful_child_gets_most_cards_and_about_two_games_in_three():
    figures = {each.name.partition(": ")[2]: each.value for each in on_the_ladder(3, 40)}
    assert 70 <= figures["right in all"] <= 90
    assert 55 <= figures["games won"] <= 80


def test_a_level_that_a_parent_adds_holds_in_the_saved_game():
    talk = aged(5)
    for _ in range(3):
        talk.say("harder")
    family = Settings(players=[{"name": "Mia", "age": 5, "level": "easy"}])
    assert Typed(settings=family, saves=next_day(talk), resume=True).table["rung"] == 1


def test_a_game_at_a_slower_childs_pace_leaves_hers_alone():
    talk = aged(5)
    finish(talk)
    family = [{"name": "Mia", "age": 5}, {"name": "Leo", "age": 5}]
    shared = by_voice("presents", *family, saves=next_day(talk), computers=1)
    assert robot(shared).pace == robot(talk).pace
    before = shared.dialogue.scene.family.profiles
    finish(shared)
    shared.say("play again")
    after = shared.dialogue.scene.family.profiles
    mia, leo = (player.id for player in shared.dialogue.scene.match.setup.humans)
    assert after[mia].paces == before[mia].paces
    assert after[leo].paces != before[leo].paces
