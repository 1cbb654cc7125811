import re

import pytest

from tests.support.typed import Typed
from voice_game.core.players import Level
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves


def doggone(**options):
    return Typed(game="doggone", names=["Mia", "Leo"], **options)


def position(table):
    return {key: value for key, value in table.items() if key not in ("change", "player")}


def offered(talk):
    return {phrase for _ in range(8) for phrase in re.findall('"([^"]+)"', talk.say("help"))}


def test_undo_goes_back_several_moves_and_then_says_there_is_no_more():
    talk, earlier = Typed(game="doggone-challenge", names=["Mia"]), []
    for _ in range(4):
        earlier.append(position(talk.table))
        talk.say(talk.choices[0])
    for expected in reversed(earlier):
        if talk.say("I didn't say that").endswith("Shall I take that back?"):
            talk.say("yes")
        assert (talk.table["change"], position(talk.table)) == ("undo", expected)
    assert talk.say("undo").startswith("There's nothing to take back.")


def test_undo_in_cadomino_restores_the_score_and_brings_a_fresh_card():
    talk = Typed(game="cadomino", names=["Mia"], computers=0)
    talk.say(talk.right_answer())
    talk.say(next(call for call in talk.choices if call != talk.right_answer()))
    assert talk.dialogue.scores == {"Mia": 0}
    talk.say("undo")
    assert talk.dialogue.scores == {"Mia": 1}
    cards = [
        table["card"]["animal"] for table in talk.of_kind("table") if table["change"] == "card"
    ]
    assert len(set(cards)) == len(cards) == 4


def test_the_winning_move_is_taken_back_only_after_asking():
    talk = doggone()
    while not talk.over:
        talk.say(talk.choices[0])
    assert talk.say("undo").startswith("That would undo the end of the game.")
    assert not talk.dialogue.playing
    talk.say("yes")
    assert talk.dialogue.playing


def test_volume_stays_between_the_floor_and_the_ceiling():
    talk = doggone(settings=Settings(volume={"floor": 0.3, "start": 0.5, "ceiling": 0.6}))
    assert [talk.say("louder") for _ in range(9)][-1].startswith("That's as loud as I go.")
    assert talk.turns[-1].delivery.volume == 0.6
    talk.say("quieter")
    assert talk.turns[-1].delivery.volume == 0.5
    assert [talk.say("quieter") for _ in range(9)][-1].startswith("That's as quiet as I go.")
    assert talk.turns[-1].delivery.volume == 0.3


def test_pace_volume_and_level_are_remembered():
    first = doggone()
    for command in ("slower", "quieter", "easier"):
        first.say(command)
    talk = doggone(saves=NoSaves(first.saves.snapshot))
    assert talk.turns[0].delivery == first.turns[-1].delivery != first.turns[0].delivery
    assert [p.level for p in talk.dialogue.scene.match.setup.players] == [Level.EASY, Level.NORMAL]


def test_a_parents_later_word_outranks_what_was_remembered():
    first = doggone()
    first.say("easier")
    first.say("louder")
    settings = Settings(players=[{"name": "Mia", "level": "hard"}], volume={"ceiling": 0.4})
    talk = doggone(saves=NoSaves(first.saves.snapshot), settings=settings)
    assert talk.dialogue.scene.match.setup.players[0].level is Level.HARD
    assert talk.turns[0].delivery.volume == 0.4
    talk.say("quieter")
    assert talk.turns[-1].delivery.volume < 0.4


def test_harder_in_a_race_changes_everyone_and_the_card():
    talk = Typed(game="cadomino", names=["Mia", "Leo"], computers=1)
    talk.say("harder")
    assert len(talk.table["read"]) == 12
    assert {player.level for player in talk.dialogue.scene.match.setup.players} == {Level.HARD}
    assert talk.say("harder").startswith("This is the hardest.")


def test_help_names_only_what_works_now():
    talk = doggone(level=Level.EASY)
    phrases = offered(talk)
    assert {"my dominoes", "harder", "stop"} <= phrases
    assert not {"undo", "easier", "put it back", "skip the practice", "no robot"} & phrases
    talk.say(talk.choices[0])
    assert "undo" in offered(talk)
    assert not {"score", "my dominoes", "harder"} & offered(Typed())


def test_repeat_gives_the_same_words_even_after_a_nudge():
    talk = doggone()
    talk.wait()
    assert talk.say("repeat") == talk.opening


def test_recurring_lines_vary():
    talk = doggone()
    nudges = set()
    for _ in range(3):
        nudges.add(talk.wait().partition(".")[0])
        talk.say("score")
    assert len(nudges) == 3


@pytest.mark.parametrize("word", ["look", "see", "left"])
def test_no_line_needs_eyes(word):
    wordings = Typed().content.lines.wordings
    assert [
        key for key, texts in wordings.items() if re.search(rf"(?i)\b{word}\b", " ".join(texts))
    ] == []


@pytest.mark.parametrize("command", ["easier", "harder", "skip", "take turns"])
def test_no_command_robs_a_child_of_the_call_that_she_has_made(command):
    talk = Typed(game="cadomino", names=["Mia", "Leo"])
    talk.say(talk.right_answer())
    assert talk.say(command) == "Let's finish this card first. Who found it?"
    talk.say("mia")
    assert talk.dialogue.scores["Mia"] == 1


def test_a_change_of_dog_is_said_back_before_the_question():
    talk = doggone()
    assert talk.say("play spotted dog") == "With bulldog or poodle?"
    assert talk.say("husky") == "Husky instead. With bulldog or poodle?"
