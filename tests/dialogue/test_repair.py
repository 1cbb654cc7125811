import pytest

from tests.support.typed import Typed
from voice_game.core.events import Clap, Talk
from voice_game.core.turn import ONLY_WORDS
from voice_game.settings.schema import Settings

GAMES = ["cadomino", "doggone", "doggone-challenge", "super-woof"]


@pytest.fixture
def race():
    return Typed(game="cadomino", names=["Mia"])


def answer_of(talk):
    return talk.right_answer().removeprefix("found it ")


def wait_for_option(talk, said, wanted):
    for _ in range(10):
        if said.lower().endswith(f"{wanted}?"):
            return
        said = talk.wait()
    raise AssertionError(f"{wanted} was never offered")


def test_an_unsure_call_is_checked_before_it_counts(race):
    animal = answer_of(race)
    assert race.mumble(f"found it {animal}") == f"Did you say {animal}?"
    assert race.dialogue.scores["Mia"] == 0
    race.say("yes")
    assert race.dialogue.scores["Mia"] == 1


def test_the_same_unsure_words_twice_are_enough(race):
    call = race.right_answer()
    race.mumble(call)
    race.mumble(call)
    assert race.dialogue.scores["Mia"] == 1


@pytest.mark.parametrize("denial", ["no", "I didn't say that"])
def test_denying_a_check_undoes_nothing_and_asks_once_more(race, denial):
    race.say(race.right_answer())
    race.mumble(race.choices[0])
    assert race.say(denial) == "Once more?"
    assert race.dialogue.scores["Mia"] == 1


def test_a_bare_name_counts_in_a_race_only_once_she_is_asked(race):
    animal = answer_of(race)
    assert race.say(animal) == ""
    assert race.say(f"the {animal} is with the crab") == ""
    assert race.be_missed() == "Once more?"
    race.say(animal)
    assert race.dialogue.scores["Mia"] == 1


def test_the_second_miss_offers_picking_and_any_noise_chooses(race):
    animal = answer_of(race)
    race.be_missed()
    said = race.be_missed()
    assert said.startswith("Make a noise when I say yours.")
    assert race.dialogue.intent_filter.any_sound
    wait_for_option(race, said, animal)
    assert race.send(Talk("")).startswith(f"You picked {animal}.")
    assert race.dialogue.scores["Mia"] == 0
    race.wait()
    assert race.dialogue.scores["Mia"] == 1


@pytest.mark.parametrize(
    "refuse", [Typed.clap, Typed.press, Typed.be_missed, lambda t: t.say("no")]
)
def test_a_pick_can_be_refused(race, refuse):
    table = race.table
    race.press()
    race.clap()
    assert refuse(race).startswith("Not that one.")
    assert race.state == "repair.pick.option"
    assert race.table == table


def test_endless_clapping_still_chooses():
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    while talk.table["change"] == "deal" and talk.clock < 10:
        for _ in range(12):
            talk.clap()
        talk.wait()
    assert talk.table["change"] in ("play", "miss")


def test_naming_an_option_while_picking_takes_that_one(race):
    animal = answer_of(race)
    race.press()
    race.say(animal)
    assert race.dialogue.scores["Mia"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_nonsense_alone_never_changes_the_game(game):
    talk = Typed(game=game, names=["Mia"])
    tables, move = talk.of_kind("table"), talk.right_answer() or talk.choices[0]
    for _ in range(15):
        talk.say("purple monkey dishwasher blorp")
        talk.say("xyzzy")
    assert talk.of_kind("table") == tables
    talk.say(move)
    assert talk.of_kind("table") != tables


def test_a_computer_never_calls_while_a_child_is_being_repaired(race):
    race.be_missed()
    race.be_missed()
    while race.state.startswith("repair"):
        race.wait()
    assert [table["change"] for table in race.of_kind("table")] == ["card"]


def test_applause_over_the_speaker_is_not_an_answer(race):
    race.say("repeat", finish=False)
    assert race.send(Clap(), finish=False) == ""


def test_the_button_cuts_speech_short_and_then_starts_picking(race):
    race.say("repeat", finish=False)
    assert race.press() == ""
    assert race.state.endswith("race")
    assert "Make a noise" in race.press()


def test_a_card_is_read_again_after_an_aside_but_not_after_a_nudge_or_a_clue(race):
    assert "Start at" in race.say("score")
    assert "Start at" not in race.say("give me a clue")
    assert "Start at" not in Typed(game="cadomino", names=["Mia", "Leo"]).wait()


def test_a_child_who_always_picks_is_never_asked_to_speak_and_the_order_varies():
    settings = Settings(players=[{"name": "Mia", "pick_by_sound": True}])
    first_offers = set()
    for seed in range(6):
        talk = Typed(settings=settings, seed=seed, game="doggone")
        assert talk.state == "repair.pick.option"
        question = talk.dialogue.scene.question
        first_offers.add(question.options.index(talk.dialogue.scene.picking.option))
    assert len(first_offers) > 1


def test_with_words_alone_picking_is_yes_or_no():
    talk = Typed(game="cadomino", names=["Mia"], speaker={"can": ONLY_WORDS})
    animal = answer_of(talk)
    talk.say("mumble")
    said = talk.say("mumble")
    while said != f"Is it {animal}?":
        assert said.startswith("Is it ")
        said = talk.say("no")
    talk.say("yes")
    assert talk.dialogue.scores["Mia"] == 1


@pytest.mark.parametrize("noises", [0, 1])
@pytest.mark.parametrize(("word", "place"), [("yes", "which-game"), ("no", "doggone.turn")])
def test_a_spoken_yes_or_no_answers_the_question_whichever_is_on_offer(word, place, noises):
    talk = Typed(game="doggone", names=["Mia", "Leo"])
    talk.say("new game")
    talk.press()
    talk.wait()
    for _ in range(noises):
        talk.clap()
    talk.say(word)
    assert talk.state.endswith(place)
