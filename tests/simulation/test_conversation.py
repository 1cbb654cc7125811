"""Right and wrong answers, power cuts, going back, and what a reply knows."""

import numpy as np
import pytest

from voice_game.audio.files import write_wav
from voice_game.audio.samples import silence
from voice_game.core.reports import Heard
from voice_game.simulation.scoring import Scorecard, Spoken
from voice_game.simulation.talkers import speak

PAIR = ["Mia", "Leo"]
DEER, CRAB = (Heard("", "found", {"animal": name}) for name in ("deer", "crab"))


@pytest.mark.parametrize("seed", range(3))
def test_a_call_is_right_or_wrong_whatever_the_seed(voice_game, seed):
    game = voice_game.start("cadomino", ["Mia"], computers=0, seed=seed, voice="rms")
    assert game.say(game.right_answer()).scores == {"Mia": 1}
    assert game.say(game.wrong_answer()).scores == {"Mia": 0}


def test_on_easy_a_wrong_answer_is_a_slip_at_her_step(voice_game):
    game = voice_game.start("cadomino", ["Mia"], level="easy", seed=1)
    assert (game.right_answer(), game.wrong_answer()) in [
        ("zebra", "ladybug"),
        ("zebra", "elephant"),
    ]


@pytest.mark.parametrize("name", ["doggone", "doggone-challenge", "super-woof"])
def test_a_wrong_domino_is_one_that_the_rules_refuse(voice_game, name):
    game = voice_game.start(name, PAIR, seed=2, voice="rms")
    wrong = game.say(game.wrong_answer())
    assert (wrong.intent, wrong.misheard, wrong.unchanged, wrong.moves) == ("play", 0, True, 0)
    right = game.say(game.right_answer())
    assert (right.unchanged, right.moves, right.player) == (False, 1, "Leo")


@pytest.mark.parametrize("asleep", [False, True])
def test_a_power_cut_in_mid_sentence_keeps_the_move(voice_game, asleep):
    game = voice_game.start("doggone", PAIR)
    played = game.say(game.right_answer(), until=0.3)
    back = game.restart(asleep=asleep)
    assert back.state.startswith("asleep") == asleep
    assert (game.say("let's play") if asleep else back).says("Shall we carry on")
    resumed = game.say("yes")
    assert (resumed.table, resumed.player) == (played.table, "Leo")
    assert len(resumed.table["hands"]["Mia"]) == 8


def test_after_trying_something_the_same_question_is_open_with_its_whole_wait(voice_game):
    game = voice_game.start("doggone", PAIR)
    with game.trying():
        first = game.say(game.right_answer())
        game.stay_silent(100)
    assert not game.stay_silent(8).reacted
    assert game.say(game.right_answer()).text == first.text


def test_a_reply_has_its_times(voice_game, tmp_path):
    game = voice_game.start("cadomino", PAIR, voice="rms")
    write_wav(tmp_path / "a.wav", np.concatenate([speak("found it deer", "rms"), silence(5)]))
    with game.trying():
        said = game.say("found it deer")
    with game.trying():
        recorded = game.play(tmp_path / "a.wav")
    unfinished = game.say("found it")
    assert game.opening.ended < said.started < said.ended < recorded.started
    assert 0.1 < said.latency < 0.4
    assert recorded.latency == pytest.approx(said.latency, abs=0.1)
    assert said.latency < unfinished.latency < 0.4
    assert game.say("where did you put my shoes").latency is None


@pytest.mark.parametrize(
    ("heard", "fate", "confusion"),
    [
        ([DEER], "right at once", None),
        ([Heard("", "found"), Heard("um"), DEER, DEER], "right at once", None),
        ([Heard("", "found", DEER.slots, sure=False)], "checked", None),
        ([Heard("", "found", CRAB.slots, sure=False)], "checked", ("deer", "crab")),
        ([CRAB, DEER], "wrong", ("deer", "crab")),
        ([Heard("", "stop")], "wrong", ("found it deer", "stop")),
        ([Heard("dear me", sure=False)], "ignored", None),
    ],
)
def test_what_became_of_a_phrase(heard, fate, confusion):
    spoken = Spoken("found it deer", DEER, heard)
    assert (Scorecard([spoken]).share(fate), spoken.confusion) == (1, confusion)
    assert spoken.misheard == (fate != "right at once")


def test_a_reply_that_comes_before_she_has_finished_is_not_late(voice_game):
    assert voice_game.start("doggone", PAIR).say("how many left (pause 2) please").latency == 0


def test_her_own_words_are_not_misheard_for_getting_no_reply(voice_game):
    reply = voice_game.start("doggone", PAIR).say("I would like to put the poodle down now please")
    assert (reply.misheard, reply.spoken[0].meant.intent) == (0, "play")
