"""Children and robots who come and go in mid-game."""

import random
from collections import Counter

import pytest

from tests.support.typed import Typed, usual_content
from voice_game.core.events import SpeechEnded
from voice_game.core.turn import ONLY_WORDS
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves, open_saves

DOGGONE = ["doggone", "doggone-challenge", "super-woof"]
GAMES = ["cadomino", *DOGGONE]
PAIR = ["Mia", "Leo"]
JOIN = ("new player", "banana", "seven")


def after(talk, *lines):
    for line in lines:
        talk.say(line)
    return talk


def dominoes(table):
    laid = (domino for line in table["lines"] for domino in line["dominoes"])
    held = (domino for hand in table["hands"].values() for domino in hand)
    return Counter(frozenset(each) for each in (*laid, *held, *table["pile"], *table["aside"]))


def move(talk):
    talk.say(talk.right_answer() or talk.choices[0])


def play_out(talk):
    while not talk.over:
        move(talk)
    return talk


def test_in_cadomino_a_newcomer_is_in_from_the_next_card_with_none_won():
    talk = Typed(game="cadomino", names=["Mia"], computers=0)
    card = talk.table["card"]
    after(talk, "can my brother play too", "yes", "banana", "seven")
    assert (talk.table["card"], talk.table["scores"]) == (card, {"Mia": 0, "Banana": 0})
    assert talk.say("Banana found it squirrel").startswith("You're in from the next card.")
    assert "Banana, let's practise" in talk.say("found it squirrel")


def test_in_cadomino_a_leavers_cards_are_discarded():
    talk = after(Typed(game="cadomino", names=PAIR), "Leo found it squirrel")
    after(talk, "Leo doesn't want to play any more", "yes")
    position = talk.dialogue.scene.match.position
    assert (talk.table["scores"], position.discards) == ({"Mia": 0}, ("owl",))


@pytest.mark.parametrize("game", DOGGONE)
def test_a_newcomer_takes_over_a_computers_hand_and_a_computer_takes_over_a_leavers(game):
    talk = Typed(game=game, names=["Mia"])
    hand = talk.table["hands"]["Gizmo"]
    assert after(talk, *JOIN).table["hands"].keys() == {"Mia", "Banana"}
    assert talk.table["hands"]["Banana"] == hand
    assert after(talk, "Banana is leaving", "yes").table["hands"]["Gizmo"] == hand


@pytest.mark.parametrize("game", DOGGONE)
def test_with_no_computer_she_gets_as_many_as_the_largest_hand(game):
    talk = Typed(game=game, names=PAIR)
    move(talk)
    before = talk.table
    hands = after(talk, *JOIN).table["hands"]
    assert len(hands["Banana"]) == max(map(len, before["hands"].values()))
    assert dominoes(talk.table) == dominoes(before)


def test_with_no_dominoes_to_spare_she_is_in_the_next_game_even_after_a_restart(tmp_path):
    with open_saves(usual_content(), tmp_path) as saves:
        first = after(Typed(game="doggone", names=PAIR, all_dominoes=True, saves=saves), *JOIN[:-1])
        assert "Banana is in the next one" in first.say(JOIN[-1])
    with open_saves(usual_content(), tmp_path) as saves:
        talk = after(play_out(Typed(saves=saves, resume=True)), "yes")
    assert list(talk.dialogue.scores) == [*PAIR, "Banana"]


def test_a_child_in_the_settings_joins_by_her_name():
    settings = Settings(players=[{"name": "Mia", "age": 6}, {"name": "Leo", "age": 8}])
    talk = Typed(game="doggone", names=["Mia"], settings=settings)
    assert talk.say("Leo wants to play too") == "Is Leo joining in?"
    assert list(after(talk, "yes").dialogue.scores) == PAIR
    assert talk.say("Leo wants to play too").startswith("Leo is playing already.")


@pytest.mark.parametrize("way_out", ["carry on", "undo"])
def test_a_join_can_be_given_up(way_out):
    talk = after(Typed(game="doggone", names=["Mia"]), "new player", way_out)
    assert (talk.state, list(talk.dialogue.scores)) == ("awake.game.doggone.turn", ["Mia", "Gizmo"])


def test_a_restart_in_the_middle_of_a_join_comes_back_to_the_game():
    first = after(Typed(game="doggone", names=["Mia"]), "new player")
    first.close()
    assert Typed(saves=NoSaves(first.saves.snapshot), resume=True).state.endswith("doggone.turn")


@pytest.mark.parametrize(
    ("game", "names"), [("cadomino", ["Mia"]), *((game, PAIR) for game in GAMES)]
)
def test_the_robot_is_sent_away_after_asking_and_stays_away(game, names):
    talk = after(Typed(game=game, names=names, computers=1), "I don't want the robot")
    assert "Gizmo" in talk.dialogue.scores
    after(play_out(after(talk, "yes")), "yes")
    assert list(talk.dialogue.scores) == names


@pytest.mark.parametrize("game", DOGGONE)
def test_a_lone_childs_robot_stays_where_the_game_needs_two(game):
    assert Typed(game=game, names=["Mia"]).say("no robot").startswith("This game needs the robot")


def test_after_a_game_a_newcomer_is_in_the_next():
    talk = after(play_out(Typed(game="super-woof", names=["Mia"])), "can mummy play now", "yes")
    after(talk, "banana", "grown up")
    assert (talk.table["game"], list(talk.dialogue.scores)) == ("super-woof", ["Mia", "Banana"])


def test_it_asks_who_is_leaving_and_the_last_child_is_asked_whether_to_stop():
    talk = Typed(game="cadomino", names=PAIR)
    assert talk.say("somebody is leaving") == "Who is leaving? Mia or Leo?"
    assert after(talk, "Mia").say("Leo is leaving") == "Do you want to stop playing?"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_however_they_come_and_go_no_piece_is_made_or_lost_and_the_game_ends(game, seed):
    chance = random.Random(seed)
    speaker = {"can": ONLY_WORDS} if seed % 2 else {}
    talk = Typed(game=game, names=PAIR, computers=seed % 3, seed=seed, speaker=speaker)
    changes = ["new player", "somebody is leaving", "no robot", "can a robot play too", "undo"]
    for turn in range(400):
        if talk.over:
            break
        if turn < 60 and ".game." in talk.state and chance.random() < 0.4:
            talk.say(chance.choice(changes))
        else:
            talk.say(talk.right_answer() or chance.choice(talk.choices))
        match = talk.dialogue.scene.match
        assert len(talk.dialogue.scores) == len(match.setup.players)
        if game == "cadomino":
            position = match.position
            won = (card for cards in position.won for card in cards)
            cards = [*position.deck, *position.discards, *won, position.current.card.animal]
            assert len(set(cards)) == 24 == len(cards) - (not position.card_is_open)
        else:
            assert dominoes(talk.table) == dominoes(talk.of_kind("table")[0])
    assert talk.over


@pytest.mark.parametrize("game", GAMES)
def test_a_child_who_left_comes_back_under_his_own_name_with_no_practice(game):
    talk = after(Typed(game=game, names=PAIR), "bye Leo", "yes", "Leo's back", "yes")
    assert list(talk.dialogue.scores) == PAIR
    assert not talk.dialogue.scene.match.learners


def test_the_game_is_still_offered_to_those_who_began_it():
    talk = after(Typed(game="doggone", names=PAIR), "Leo is leaving", "yes")
    again = Typed(names=PAIR, saves=NoSaves(talk.dialogue.snapshot()))
    assert again.state.endswith("offer-game")


@pytest.mark.parametrize("text", ["new player", "Leo is leaving", "no robot"])
def test_coming_or_going_over_the_last_move_leaves_the_ending(text):
    talk = Typed(game="doggone", names=PAIR, computers=1)
    while talk.dialogue.playing:
        talk.finish_speaking()
        talk.say(talk.choices[0], finish=False)
        while talk.dialogue.playing and not talk.dialogue.prompt:
            talk.send(SpeechEnded(), finish=False)
    assert not talk.over
    talk.say(text)
    assert talk.over


def test_a_newcomer_who_is_waiting_gets_a_leavers_hand_before_any_robot():
    talk = after(Typed(game="doggone", names=PAIR, all_dominoes=True), *JOIN)
    assert list(after(talk, "Leo is leaving", "yes").dialogue.scores) == ["Mia", "Banana"]


def test_a_robot_whose_seat_was_taken_is_not_counted_for_the_next_game():
    talk = after(Typed(game="doggone", names=[*PAIR, "Sam"], computers=1), *JOIN)
    after(talk, "let's play super woof", "yes")
    assert list(talk.table["hands"]) == [*PAIR, "Sam", "Banana"]


def test_joining_after_the_end_can_be_called_off():
    talk = after(play_out(Typed(game="doggone", names=PAIR)), "new player", "carry on")
    assert (talk.state.rpartition(".")[2], len(talk.of_kind("game_over"))) == ("play-again", 1)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("can I play", "Is somebody joining in?"),
        ("I want our robot back", "Shall a robot play too?"),
        ("what has Rocket got", "Rocket isn't in this game."),
    ],
)
def test_words_about_somebody_who_is_not_playing(text, reply):
    assert Typed(game="doggone", names=PAIR).say(text).startswith(reply)
