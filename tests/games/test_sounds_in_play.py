"""Which sounds are made and when, what robots say, and the fact in easy Doggone."""

from collections import Counter

import pytest

from tests.support.playing import by_voice, card_of, finish, lose_card, next_day, win_card
from tests.support.typed import Typed
from voice_game.benchmarks.games.kinds import KINDS, NAMES
from voice_game.core.players import Level, mood
from voice_game.core.turn import ONLY_WORDS
from voice_game.settings.schema import Settings


def dogs(**flags):
    return Typed(game="doggone", names=["Mia", "Leo"], **flags)


@pytest.mark.parametrize(("game", "kind"), [("doggone", "dog"), ("super-woof", "bone")])
def test_every_domino_is_heard_half_by_half(game, kind):
    talk = Typed(game=game, names=["Mia"], seed=3)
    finish(talk)
    laid = [frozenset(d) for line in talk.table["lines"] for d in line["dominoes"] if len({*d}) > 1]
    sounds = (event["name"].partition(".") for event in talk.of_kind("sound"))
    halves = [name for its, _, name in sounds if its == kind]
    assert Counter(map(frozenset, zip(halves[::2], halves[1::2], strict=True))) == Counter(laid)


def test_the_touching_dog_comes_first():
    assert dogs().sounds_after("play husky and bulldog") == ["dog.husky", "dog.bulldog"]


@pytest.mark.parametrize("level", Level)
def test_no_sound_gives_an_answer_away(level):
    """Nothing sounds in the reading, and a wrong call sounds like a right one until the verdict."""
    for answer in (win_card, lose_card):
        talk = Typed(game="cadomino", names=["Mia"], computers=0, level=level)
        assert talk.sounds_after("repeat") == []
        answer(talk)
        animal = talk.of_kind("heard")[-1]["slots"]["animal"]
        names = [each["name"] for each in talk.of_kind("sound") if each["name"] != "cue.speak_now"]
        at = names.index(f"animal.{animal}")
        verdict = "cue.right" if answer is win_card else "cue.wrong"
        present = talk.table["animals"][animal]["present"]
        assert names[at + 1 : at + 4] == ["cue.rustle", verdict, f"present.{present}"]


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        ("what does a zebra sound like", "animal.zebra"),
        ("what noise does a cow make", "animal.cow"),
        ("can I hear the poodle", "dog.poodle"),
        ("play with my drum", "present.drum"),
        ("what's a husky", "dog.husky"),
    ],
)
def test_any_piece_can_be_asked_for_at_any_time(text, sound):
    for talk in (Typed(), Typed(game="cadomino", names=["Mia", "Leo"])):
        assert talk.sounds_after(text) == [sound]


def test_few_sounds_leave_the_cues_and_whatever_she_asks_for():
    talk = dogs(settings=Settings(sounds={"amount": "few"}))
    assert talk.sounds_after("play husky and bulldog") == []
    assert {"event": "sound", "name": "cue.heard"} in talk.events
    assert talk.sounds_after("what does a zebra sound like") == ["animal.zebra"]
    talk.say("turn the sounds back on")
    assert len(talk.sounds_after("play poodle and bulldog")) == 2


def test_her_wish_for_fewer_sounds_is_remembered():
    talk = dogs()
    talk.say("I don't like the barking")
    assert dogs(saves=next_day(talk)).sounds_after("play husky and bulldog") == []


def test_the_noisy_animals_are_chosen_by_voice_and_the_usual_ones_stay():
    talk = by_voice("the noisy animals")
    assert "cow" in talk.table["animals"]
    finish(talk)
    talk.say("play again")
    assert "cow" in talk.table["animals"]
    assert "tiger" in by_voice(saves=next_day(talk)).table["animals"]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.title)
def test_no_robot_says_the_same_twice_in_a_game(room, kind):
    for seed, (level, robots) in enumerate([(Level.EASY, 1), (Level.HARD, 2)]):
        events = room.play(kind, seed, NAMES[:1], level=level, computers=robots).events
        said = Counter((each["robot"], each["text"]) for each in events if "robot" in each)
        assert set(said.values()) == {1}
        assert len({robot for robot, _ in said}) == robots


def test_a_robot_that_has_said_all_its_lines_keeps_quiet():
    talk = Typed(game="cadomino", names=["Mia"], level=Level.EASY)
    scene = talk.dialogue.scene
    scene.draft.speech.clear()
    for _ in range(30):
        scene.say(mood(scene.match.setup.players[1], pleased=False))
    assert len(scene.draft.speech) == len({*scene.draft.speech}) == 10


def test_a_robots_card_is_not_read_out():
    talk = Typed(game="cadomino", names=["Mia"], level=Level.EASY)
    said = win_card(talk)
    assert said.count(" and ") == len(card_of(talk).reading) // 3


def test_with_one_voice_and_no_sounds_a_robot_is_named():
    talk = Typed(game="doggone", names=["Mia"], speaker={"can": ONLY_WORDS})
    assert "Gizmo says, " in talk.opening
    assert "Gizmo" in talk.say(talk.choices[0])
    assert "taller than you" in talk.say("what does a zebra sound like")
    assert not [each for each in talk.events if each["event"] == "sound" or "robot" in each]


@pytest.mark.parametrize("seed", range(6))
def test_on_easy_the_dog_that_is_wanted_is_the_one_that_the_rival_has_more_of(seed):
    talk, told = dogs(level=Level.EASY, seed=seed), 0
    said = talk.opening
    while not talk.over:
        names = [each.slots["dog"] for each in talk.dialogue.scene.question.options]
        rival = "Leo" if talk.dialogue.prompt.player == "Mia" else "Mia"
        held = {name: sum(name in d for d in talk.table["hands"][rival]) for name in names}
        if " wants " in said:
            fewer, more = sorted(names, key=held.get)
            assert held[more] > held[fewer]
            assert f"{rival} wants {more.split()[0]}." in said
            told += 1
        said = talk.say(f"play {names[0]}")
    assert told > 3


def is_noisy(talk):
    return "cow" in talk.table["animals"]


@pytest.mark.parametrize("words", ["the noisy animals", "can we have different animals"])
def test_the_set_can_be_changed_in_the_middle_of_a_game(words):
    talk = by_voice()
    talk.say(words)
    talk.say("yes")
    assert is_noisy(talk)
    talk.say("I want the normal animals")
    talk.say("yes")
    assert not is_noisy(talk)


def test_the_noisy_animals_stay_when_the_players_change():
    talk = by_voice("the noisy animals")
    finish(talk)
    talk.say("no robot")
    talk.say("yes")
    assert len(talk.table["scores"]) == 1
    assert is_noisy(talk)


def test_the_dogs_bark_for_her_outside_their_game():
    assert len({*by_voice().sounds_after("what does a puppy say")}) == 4
