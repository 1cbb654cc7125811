"""What a room takes as its own, and what it leaves to the house."""

import datetime
import random
import re
from dataclasses import replace

import pytest

from voice_game.benchmarks.rigs.rehearsal import rehearse
from voice_game.frontends.wyoming.satellite import LEFT_AFTER_MISSES
from voice_game.settings.schema import Settings

DAY = 24 * 3600
LIGHTS = "Turn on the lights."


def suggestion(answer):
    return re.findall(r'"(.*?)"', answer.text)[-1]


@pytest.mark.parametrize(
    "text",
    [LIGHTS, "", "Yes.", "Two.", "Stop.", "Resume.", "Play some music.", "Let's play the radio."],
)
def test_with_no_game_on_other_talk_is_not_handled_and_nothing_is_stored(home, text):
    answer = home.say(text)
    assert (answer.handled, answer.listens) == (False, False)
    assert not home.folder.exists()
    assert home.say(suggestion(answer)).listens


@pytest.mark.parametrize(
    "text",
    ["Let's play!", "Can we play a game?", "I wanna play.", "Nabu, play dominoes.", "New game."],
)
def test_asking_to_play_begins_the_set_up(home, text):
    assert home.say(text).text.endswith("How many players?")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Let's play cat domino", "animals"),
        ("Let's play Kodamino.", "animals"),
        ("Start Cadomino.", "animals"),
        ("dog gone", "two dogs"),
        ("Play Doggone.", "two dogs"),
        ("Shall we play a game of Super Wolf?", "two bones"),
    ],
)
def test_a_game_that_is_named_is_the_one_played(home, text, words):
    assert words in home.say(text, "1", "Rocket.", "I'm 8.").text


def test_during_a_game_other_talk_gets_the_question_and_is_never_asked_for_again(home):
    move = suggestion(home.start_dogs())
    for answer in [home.say(LIGHTS) for _ in range(3)]:
        assert (suggestion(answer), answer.listens) == (move, True)


def test_two_misses_bring_yes_or_no_questions(home):
    home.start_dogs()
    dog = re.fullmatch(r"Is it (\w+)\?", home.say("Wah.", "Wah.").text)[1]
    assert home.say("Yes.").text.lower().startswith(dog)


def test_endless_other_talk_closes_the_microphone_and_keeps_the_game(home):
    move = suggestion(home.start_dogs())
    last = home.say(*["And now the weather."] * LEFT_AFTER_MISSES)
    assert (last.handled, last.listens) == (True, False)
    assert not home.say(LIGHTS).handled
    assert suggestion(home.say(suggestion(last))) == move


@pytest.mark.parametrize("restart", [False, True])
class TestAGameLeftOpenYesterday:
    @pytest.fixture
    def move(self, home, restart):
        move = suggestion(home.start_dogs())
        home.skipped = DAY
        if restart:
            home.restart()
        return move

    @pytest.mark.parametrize("text", [LIGHTS, "Stop.", "Pause.", "Volume up."])
    def test_leaves_the_house_its_commands(self, home, move, text):
        assert not home.say(text).handled

    def test_takes_its_answer(self, home, move):
        home.start_dogs(satellite_id="unbroken")
        assert home.say(LIGHTS, move) == home.say(move, satellite_id="unbroken")

    @pytest.mark.parametrize("text", ["Let's play.", "Play the dogs.", "Continue our game."])
    def test_is_carried_on_with_a_recap(self, home, move, text):
        answer = home.say(text)
        assert "Rocket has" in answer.text
        assert suggestion(answer) == move

    def test_is_not_given_up_for_another_unasked(self, home, move):
        assert "end this game" in home.say("Let's play cat domino.").text
        assert suggestion(home.say("No.")) == move


def test_a_set_up_left_yesterday_starts_afresh(home):
    home.say("Let's play", "Two", "Rocket")
    home.skipped = DAY
    assert home.say("Let's play").text.endswith("How many players?")


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("command", ["Stop.", "Pause."])
def test_stop_and_pause_give_the_satellite_back(home, command, restart):
    move = suggestion(home.start_dogs())
    answer = home.say(command)
    assert (answer.handled, answer.listens) == (True, False)
    if restart:
        home.restart()
    assert not home.say(LIGHTS).handled
    assert suggestion(home.say(suggestion(answer))) == move


def test_after_a_game_only_its_questions_are_answered(home, skill):
    home.say(*(said for said, _ in rehearse(skill, "super-woof", 1)))
    home.restart()
    assert not home.say(LIGHTS).handled
    assert "different game" in home.say("No.").text
    assert not home.say(LIGHTS).handled
    assert not home.say("No.").listens
    assert home.say("Let's play again.").text.endswith(" again?")


def test_it_does_not_wake_in_quiet_hours(home):
    move = suggestion(home.start_dogs())
    now, hour = datetime.datetime.now(), datetime.timedelta(hours=1)
    hours = {"start": f"{now + hour:%H:%M}", "end": f"{now + 4 * hour:%H:%M}"}
    home.skill = replace(home.skill, settings=Settings(quiet_hours=hours))
    home.restart()
    home.skipped = 2.5 * 3600
    for answer in (home.say(move), home.say("Let's play", satellite_id="attic")):
        assert (answer.handled, "quiet time" in answer.text) == (False, True)
    home.skipped = 6 * 3600
    assert home.say(move).handled


def test_a_lone_child_takes_turns_with_a_robot_that_moves_within_the_reply(home, skill):
    script = iter(rehearse(skill, "cadomino", 1))
    replies = (home.say(said) for said, _ in script)
    answer = next(each for each in replies if "Wobble has one present" in each.text)
    assert (answer.listens, answer.text[-1]) == (True, "?")
    assert "take turns" in home.say("Let's race").text


def test_a_wrong_call_is_called_wrong_in_words(home, skill):
    home.say(*(said for said, _ in rehearse(skill, "cadomino", 1)), "Yes.")
    start = re.findall(r"Start at the (\w+)", home.say("Harder.", "Harder.").text)[-1]
    assert "Not this time." in home.say(f"Found it, {start}!").text.partition("It goes")[0]


WANDERING = [
    *("yes", "no") * 4,
    *("Wah.", "") * 2,
    *("one", "two", "Rocket", "Banana", "Trumpet", "five", "eight", "ten") * 2,
    *("let's play", "let's play cat domino", "dog gone", "the dog challenge", "super woof"),
    *("help", "undo", "pause", "stop", "new game", "play again", "one at a time"),
    *("how do you play", "louder", "slower", "harder", "easier", "skip", "race", "found it"),
    *("found it deer", "found it grab", "tiger", "poodle", "husky", "bulldog", "crunchy", "giant"),
]


@pytest.mark.parametrize("seed", range(4))
def test_any_talk_gets_words_that_need_no_sound_and_no_restart_changes_them(home, seed):
    restarted, chance = type(home)(home.skill, home.folder.with_name("other")), random.Random(seed)
    opening = ["let's play", "two", "Rocket", "eight", "Banana", "eight", "yes"][: 2 * seed]
    for text in [*opening, *chance.choices(WANDERING, k=100)]:
        answer = home.say(text)
        restarted.restart()
        assert restarted.say(text) == answer, text
        assert answer.text
        assert not re.search(r"(?i)\b(noise|clap|sound|button|nap)\b", answer.text)


@pytest.mark.parametrize(
    ("opening", "words"),
    [(["let's play"], 1), (["let's play", "one", "Rocket", "six", "dogs", "skip the practice"], 2)],
)
def test_the_end_of_its_own_question_is_no_question_from_a_child(home, opening, words):
    answer = home.say(*opening)
    for _ in range(LEFT_AFTER_MISSES):
        answer = home.say(" ".join(answer.text.split()[-words:]))
    assert not answer.listens


def test_a_question_about_the_game_in_a_pause_before_it_gets_words(home):
    assert home.say("let's play", "pause", "score").text.startswith("We haven't started yet.")


def test_a_visit_to_the_animals_leaves_the_houses_commands_alone(home):
    assert home.say("let's play", "visit the animals").listens
    assert not home.say(LIGHTS).handled
    assert "it moos" in home.say("cow").text
