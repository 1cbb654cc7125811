"""Teaching the speaker a voice, with the listener's verdicts given as events."""

import itertools
from dataclasses import replace

import pytest

from tests.support.typed import Typed
from voice_game.core.events import Attempt, Command, Flaw, Miss, Noise, Talk, Unsure
from voice_game.core.learnt import MOST_TAUGHT, OWN_NAME, Example, Origin
from voice_game.core.players import Level, new_id
from voice_game.core.turn import ONLY_WORDS, TYPED
from voice_game.settings.schema import Settings
from voice_game.storage.saves import NoSaves

FIRST_ROUND = ["yes", "no", "spotted dog", "poodle", "husky", "bulldog", "doghouse", "let's play"]
OFFER, SAY_IT = "repair.offer-lesson", "lesson.say-it"
NUMBERS = itertools.count()


def example():
    return Example(next(NUMBERS).to_bytes(4))


def dogs(*names, **flags):
    return Typed(game="doggone", names=names or ["Mia"], level=Level.EASY, **flags)


def say_it(talk, **more):
    """The same way as before."""
    return talk.send(Attempt((*talk.dialogue.intent_filter.lesson.so_far, example()), **more))


def teach(talk, count=1):
    for _ in range(3 * count):
        said = say_it(talk)
    return said


def in_a_lesson(talk=None):
    talk = talk or dogs()
    talk.say("learn my voice")
    return talk


def with_first_round(talk=None):
    teach(talk := in_a_lesson(talk), len(FIRST_ROUND))
    talk.say("no")
    return talk


def voice_of(talk, name="Mia"):
    return talk.saves.snapshot.family.voices.get(new_id(name), {})


def be_misheard_often(talk):
    """Twice at each of two questions."""
    for step in (talk.be_missed, talk.be_missed, talk.clap, talk.wait, talk.be_missed):
        step()
        assert talk.state != OFFER
    return talk.be_missed()


def test_the_first_round_is_enough_for_doggone_and_the_game_then_goes_on():
    talk = dogs()
    table, question = talk.table, talk.choices
    assert "Say, yes." in talk.say("learn my voice")
    assert "more words?" in teach(talk, len(FIRST_ROUND))
    assert "Now you can use your own words" in talk.say("no")
    assert [*voice_of(talk)] == FIRST_ROUND
    assert {len(examples) for examples in voice_of(talk).values()} == {3}
    assert (talk.table, talk.choices) == (table, question)


def test_every_word_that_a_lesson_teaches_means_something_and_the_last_round_ends_it():
    talk = in_a_lesson()
    while talk.state.startswith(("lesson", "awake.learning")):
        teach(talk) if talk.state == SAY_IT else talk.say("yes")
    assert {"undo", "help", "let's play", "tiger", "crunchy", OWN_NAME} <= voice_of(talk).keys()
    moments = [Typed(game=game, names=["Mia"]) for game in ("doggone", "super-woof", "cadomino")]
    grammar = talk.content.grammar
    filters = [each.dialogue.intent_filter for each in moments]
    for words in voice_of(talk).keys() - {OWN_NAME}:
        assert any(
            grammar.parse(words, replace(each, intents=grammar.intents(each.game)))
            for each in filters
        ), words


@pytest.mark.parametrize(
    "stop",
    [lambda t: named(t, "stop", "let's play"), lambda t: t.press(), lambda t: (t.wait(), t.wait())],
)
def test_it_can_be_stopped_and_continued_another_day(stop):
    teach(talk := in_a_lesson(), 2)
    say_it(talk)
    stop(talk)
    assert talk.state.endswith("doggone.turn")
    assert [*voice_of(talk)] == ["yes", "no"]
    assert "Say, spotted dog." in dogs(saves=NoSaves(talk.saves.snapshot)).say("learn my voice")


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [(Flaw.FAINT, "too quiet"), (Flaw.NOISE, "not your voice"), (Flaw.LONG, "one little word")],
)
def test_a_bad_example_is_refused_with_the_reason(flaw, reason):
    talk = in_a_lesson()
    assert reason in talk.send(Attempt(flaw=flaw))
    assert talk.dialogue.intent_filter.lesson.so_far == ()


def test_the_odd_one_out_is_dropped_even_if_it_came_first():
    talk, (odd, *same) = in_a_lesson(), [example() for _ in range(4)]
    talk.send(Attempt((odd,)))
    assert "sounded different" in talk.send(Attempt((same[0],), Flaw.UNLIKE))
    talk.send(Attempt(tuple(same[:2])))
    talk.send(Attempt(tuple(same)))
    assert voice_of(talk) == {"yes": tuple(same)}


def test_a_word_that_sounds_like_another_is_asked_for_again_and_then_left():
    teach(talk := in_a_lesson())
    said = say_it(talk, flaw=Flaw.ALIKE, like="yes")
    assert "just like your word for yes. Make a different sound for no." in said
    assert "Say, spotted dog." in say_it(talk, flaw=Flaw.ALIKE, like="yes")
    assert [*voice_of(talk)] == ["yes"]


def test_a_television_cannot_keep_a_lesson_going():
    talk = in_a_lesson()
    for _ in range(14):
        talk.send(Attempt(flaw=Flaw.LONG))
    assert talk.state.endswith("doggone.turn")
    assert not voice_of(talk)


def test_nothing_is_learnt_over_the_speakers_own_voice():
    talk = dogs()
    talk.say("learn my voice", finish=False)
    talk.send(Attempt((example(),)))
    assert talk.dialogue.intent_filter.lesson.so_far == ()


def test_a_command_is_not_obeyed_while_it_is_being_taught():
    talk = in_a_lesson(with_first_round())
    talk.say("learn stop")
    assert talk.dialogue.intent_filter.lesson.words == "stop"
    assert talk.dialogue.intent_filter.intents == {"help", "repeat", "next_word"}


def test_she_can_teach_a_word_afresh_by_sound_and_nobody_can_erase_her_first_way():
    talk = with_first_round()
    first = voice_of(talk)["no"]
    for _ in range(MOST_TAUGHT // 3 + 1):
        for words in ("learn my voice", "no", "yes"):
            talk.say(words)
        for step in (talk.wait, talk.clap, talk.wait):
            step()
        teach(talk)
        talk.say("no")
    examples = voice_of(talk)["no"]
    assert [each.levels for each in examples[:3]] == [each.levels for each in first]
    assert [each.origin for each in examples] == [Origin.SUPERSEDED] * 9 + [Origin.TAUGHT] * 3


def test_among_several_it_asks_whose_voice_and_only_her_commands_count_on_anothers_turn():
    talk = dogs("Mia", "Leo", computers=1)
    assert "Whose voice shall I learn? Mia or Leo?" in talk.say("learn my voice")
    assert "robots" in talk.say("Wobble")
    talk.say("Leo")
    teach(talk)
    talk.press()
    assert [*voice_of(talk, "Leo")] == ["yes"]
    assert [each.may_answer for each in talk.dialogue.intent_filter.voices] == [False]
    talk.say(talk.choices[0])
    assert [each.may_answer for each in talk.dialogue.intent_filter.voices] == [True]


@pytest.mark.parametrize("can", [TYPED, ONLY_WORDS])
def test_with_no_microphone_it_says_so_and_never_offers(can):
    talk = dogs(speaker={"can": can})
    assert "my own microphone" in talk.say("learn my voice")
    assert not any("learn them" in talk.be_missed() + talk.say("repeat") for _ in range(8))


def test_it_is_offered_once_to_a_child_who_is_often_misheard():
    talk = dogs()
    assert "make a noise now" in be_misheard_often(talk)
    assert '"learn my voice"' in talk.wait()
    assert talk.state.endswith("doggone.turn")
    for again in (talk, dogs(saves=NoSaves(talk.saves.snapshot))):
        be_misheard_often(again)
        assert again.state != OFFER


def test_it_is_not_offered_for_misses_among_many_answers():
    talk = Typed(game="doggone", names=["Mia"], all_dominoes=True)
    for _ in range(6):
        assert "Once more?" in talk.be_missed()
        talk.say("what's the score")
        talk.say(talk.choices[0])


@pytest.mark.parametrize(
    ("event", "accepts"),
    [
        (Miss("ba"), True),
        (Talk("ba"), True),
        (Noise("ba"), True),
        (Unsure("ee ee", "easier", loose=True), True),
        (Noise("ba", busy=True), False),
        (Talk("is the dinner ready"), False),
        (Unsure("no", "no"), False),
    ],
)
def test_any_noise_of_hers_accepts_the_offer(event, accepts):
    be_misheard_often(talk := dogs())
    talk.send(event)
    assert (talk.state == SAY_IT) == accepts


def test_babble_that_is_like_goodbye_is_checked_when_she_is_being_missed():
    talk, babble = dogs(), Command("done", "stop", {"done": 1}, loose=True)
    talk.be_missed()
    assert "Do you want to stop playing?" in talk.send(babble)
    assert "Bye!" in dogs().send(babble)


def test_babble_that_is_like_a_remark_does_not_put_off_the_offer():
    talk = dogs()
    for _ in range(4):
        talk.send(Command("ha", "silly", loose=True))
        talk.send(Command("ha", "silly", loose=True))
        talk.be_missed()
    assert talk.state == OFFER


def another_day(talk):
    return dogs(saves=NoSaves(talk.saves.snapshot))


@pytest.mark.parametrize(("taught", "word"), [(0, "yes"), (1, "no"), (len(FIRST_ROUND), None)])
def test_until_she_can_ask_or_declines_it_is_offered_again_but_not_at_that_sitting(taught, word):
    talk = in_a_lesson()
    if taught:
        teach(talk, taught)
    talk.press() if word else talk.say("no")
    be_misheard_often(talk)
    assert talk.state != OFFER
    named(talk, "stop", "let's play")
    be_misheard_often(accepting := another_day(talk))
    assert (f"Say, {word}." if word else "new words?") in accepting.clap()
    declining = another_day(talk)
    be_misheard_often(declining)
    declining.wait()
    be_misheard_often(later := another_day(declining))
    assert later.state != OFFER


def test_a_child_with_no_name_yet_picks_one_by_sound_and_is_not_asked_again():
    talk = Typed()
    be_misheard_often(talk)
    assert "Rocket?" in talk.clap()
    talk.wait()
    talk.clap()
    assert "teacher, Banana" in talk.wait()
    teach(talk, len(FIRST_ROUND))
    assert "Banana! That's your sound. How old are you?" in talk.say("no")


def test_after_a_lesson_at_the_first_question_a_yes_is_enough_to_sit_down():
    talk = in_a_lesson(Typed())
    talk.say("trumpet")
    teach(talk)
    assert "Is that you, Trumpet?" in talk.press()


def test_a_lone_word_that_passes_for_talk_twice_is_answered():
    talk, word = dogs(), Talk("hutty", like_a_reply=True)
    assert talk.send(word) == ""
    talk.wait()
    assert talk.send(Talk("is the dinner ready")) == ""
    assert "Once more?" in talk.send(word)


# Going on learning


def confirm(talk, text, answer="yes"):
    heard = talk.hear(text)
    wanted = example() if talk.dialogue.intent_filter.wants_examples else None
    talk.send(Unsure(heard.text, heard.intent, heard.slots, example=wanted))
    return talk.say(answer, finish=False)


def learning(game="doggone", names=("Mia",), **flags):
    return Typed(game=game, names=names, settings=Settings(keep_learning=True), **flags)


def test_with_leave_it_learns_a_confirmed_answer_and_unlearns_one_that_is_undone():
    talk, moves = learning(), []
    for _ in range(2):
        moves.append(talk.choices[0])
        confirm(talk, moves[-1])
        talk.finish_speaking()
    assert [*voice_of(talk)] == moves
    talk.say("what's the score")
    talk.say("undo")
    assert [*voice_of(talk)] == moves[:1]


@pytest.mark.parametrize("take_back", [lambda t: t.say("no"), lambda t: t.press()])
def test_a_call_that_is_taken_back_is_unlearnt(take_back):
    confirm(talk := learning("cadomino"), "found it deer")
    assert [*voice_of(talk)] == ["found it deer"]
    take_back(talk)
    assert not voice_of(talk)


@pytest.mark.parametrize(
    ("talk", "answer"),
    [
        (lambda: Typed(game="cadomino", names=["Mia"]), "yes"),
        (lambda: learning("cadomino"), "no"),
        (lambda: learning("cadomino", ("Mia", "Leo")), "yes"),
    ],
    ids=["without leave", "if she says no", "if anybody may have said it"],
)
def test_nothing_is_learnt_in_play(talk, answer):
    confirm(talk := talk(), "found it deer", answer)
    assert not talk.saves.snapshot.family.voices


# Her own name


def named(talk, *lines):
    return [talk.say(line) for line in lines][-1]


@pytest.mark.parametrize(
    "lines",
    [
        ("one", "My name is Ava"),
        ("one", "I'm Ava"),
        ("one", "call me Ava"),
        ("my name is Ava", "one"),
        ("one", "rocket", "my name is Ava"),
    ],
)
def test_a_typed_name_is_hers_whenever_she_gives_it(lines):
    talk = Typed(speaker={"can": TYPED})
    assert "Ava! That's your sound. How old are you?" in named(talk, *lines)


def test_a_strange_typed_word_is_checked_and_an_everyday_one_is_no_name():
    talk = Typed(speaker={"can": TYPED})
    assert "Pick a name" in named(talk, "one", "my name is not important")
    assert "Is your name Zarnab?" in talk.say("my name is Zarnab")
    assert "Zarnab! That's your sound." in talk.say("yes")


def test_a_name_that_it_knows_is_checked_learnt_and_offered_next_time():
    talk = Typed()
    assert "Say just your name." in named(talk, "one", "my name is Eva")
    say_it(talk, guess={"first_name": "Ava"})
    assert "Is your name Ava?" in say_it(talk, guess={"first_name": "Ava"})
    named(talk, "yes", "five", "dogs")
    assert len(voice_of(talk, "Ava")[OWN_NAME]) == 2
    again = Typed(saves=NoSaves(talk.saves.snapshot))
    assert "Ava, Rocket or Banana?" in named(again, "no", "no", "one")
    assert "How old" not in again.say("Ava")


def introduce_siobhan(talk, **more):
    talk.send(Miss("my name is she won"))
    say_it(talk)
    return say_it(talk, **more)


def test_any_other_name_is_learnt_under_a_nickname_that_nobody_has_taught():
    named(talk := Typed(), "two")
    assert "I'll call you Rocket" in introduce_siobhan(talk)
    talk.say("five")
    assert "I'll call you Banana" in introduce_siobhan(talk)
    named(again := Typed(saves=NoSaves(talk.saves.snapshot)), "one")
    assert "I'll call you Trumpet" in introduce_siobhan(again)
    named(again := Typed(saves=NoSaves(talk.saves.snapshot)), "one")
    assert "Is that you, Rocket?" in introduce_siobhan(again, flaw=Flaw.ALIKE, like="Rocket")


def test_a_name_that_is_never_said_leaves_the_question_open():
    named(talk := Typed(), "one").strip()
    talk.send(Miss("my name is"))
    talk.wait()
    assert "Pick a name" in talk.wait()


def test_a_lesson_in_the_middle_of_an_introduction_does_not_lose_her_name():
    named(talk := Typed(), "one", "my name is Ava")
    say_it(talk)
    assert "Is your name Ava?" in say_it(talk)
    assert "Is your name Ava?" in named(talk, "learn my voice", "let's play")
    assert "Ava! That's your sound." in talk.say("yes")


def test_undo_in_the_set_up_leaves_no_voice_without_an_owner():
    named(talk := Typed(), "one")
    introduce_siobhan(talk)
    talk.say("undo")
    family = talk.saves.snapshot.family
    assert [family.profiles[key].name for key in family.voices] == ["Rocket"]
