"""Hearing a child by her own examples."""

import functools
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.support.typed import usual_content
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, silence
from voice_game.benchmarks.hearing.trials import padded
from voice_game.core.events import Command, Flaw, Miss, Unsure
from voice_game.core.learnt import taught_afresh
from voice_game.core.turn import KnownVoice, Lesson
from voice_game.hearing.confidence import Confidence
from voice_game.hearing.learnt import warping
from voice_game.hearing.learnt.recordings import attempt_in_recording
from voice_game.hearing.listener import hear_recording
from voice_game.hearing.phones import pronunciations
from voice_game.simulation.room import Room
from voice_game.simulation.signals import at_level, clap, household_noise
from voice_game.simulation.talkers import speak
from voice_game.storage.voices import VoiceFiles

ROOM = Room(distance=3, rt60=0.5, snr_db=20)
HER_WORDS = {
    "spotted dog": "ticky",
    "poodle": "woof woof",
    "husky": "hutty",
    "bulldog": "doodle",
    "undo": "kahpoo",
    "let's play": "lalay",
    "deer": "hirsch",
}


def said(text, take=9, voice="girl"):
    """No two takes are alike."""
    pace = (1, 0.93, 1.07, 0.97)[take % 4]
    return ROOM.hear(padded(resample(speak(text + ".!?"[take % 3], voice), RATE * pace)), take=take)


def hum(hertz, seconds):
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(hertz * (1 + 0.15 * time / seconds)) / RATE
    wave = (
        sum(np.sin(phase * n) / n**2 for n in range(1, 8)) * np.sin(np.pi * time / seconds) ** 0.3
    )
    return at_level(np.nan_to_num(wave).astype(np.float32))


def examples_in(clips):
    return tuple(attempt_in_recording([clip], Lesson("")).examples[0] for clip in clips)


@functools.cache
def examples_of(text):
    return examples_in(said(text, take) for take in range(3))


def her_voice():
    return {words: examples_of(text) for words, text in HER_WORDS.items()}


@pytest.fixture
def hears(listener, at):
    def hears(moment, samples, *voices):
        known = tuple(v if isinstance(v, KnownVoice) else KnownVoice(v) for v in voices)
        return [e for _, e in hear_recording(listener, replace(at(moment), voices=known), samples)]

    return hears


def acted(events):
    return [(each.intent, dict(each.slots)) for each in events if isinstance(each, Command)]


@pytest.mark.parametrize(
    ("moment", "words", "meaning"),
    [
        *(("doggone", dog, ("play", {"dog": dog})) for dog in [*HER_WORDS][:4]),
        ("doggone", "undo", ("undo", {})),
        ("cadomino", "deer", ("found", {"animal": "deer"})),
        ("asleep", "let's play", ("wake", {})),
    ],
)
def test_her_own_word_is_a_command_only_once_it_is_taught(hears, moment, words, meaning):
    samples = said(HER_WORDS[words], take=7)
    assert acted(hears(moment, samples, her_voice())) == [meaning]
    assert meaning not in acted(hears(moment, samples))


def test_a_hum_can_be_yes(hears):
    takes = [(250, 0.6), (265, 0.7), (240, 0.55), (258, 0.65)]
    *lesson, later = (ROOM.hear(padded(hum(*each)), take=n) for n, each in enumerate(takes))
    voice = {"yes": examples_in(lesson), "no": examples_of("baba")}
    assert acted(hears("yes-no", later, voice)) == [("yes", {})]


@pytest.mark.parametrize(("right", "verdict"), [(0.83, Unsure), (0.9, Command)])
def test_a_move_by_her_own_word_needs_more_than_four_chances_in_five(
    hears, monkeypatch, right, verdict
):
    weigh = Confidence.weigh
    monkeypatch.setattr(
        Confidence, "weigh", lambda *a: replace(weigh(*a), right=right, other=1 - right, talk=0)
    )
    assert [type(each) for each in hears("doggone", said("ticky"), her_voice())] == [verdict]


def test_a_word_that_she_says_again_at_once_is_still_understood(hears):
    both = np.concatenate((speak("hutty", "girl"), silence(0.7), speak("hutty!", "girl")))
    events = hears("doggone", ROOM.hear(padded(both)), her_voice())
    assert acted(events)[0] == ("play", {"dog": "husky"})


@pytest.mark.parametrize(("voice", "text"), [("girl", "spotty"), ("rms", "spot")])
def test_a_command_is_not_lost_to_a_taught_word_that_is_only_like_it(hears, voice, text):
    words = ("stop", "yes", "no")
    taught = {each: examples_in(said(each, take, voice) for take in range(3)) for each in words}
    samples = said(text, 7, voice)
    assert acted(hears("doggone", samples, taught)) == acted(hears("doggone", samples)) != []


def test_her_word_may_be_one_that_everybody_else_means_otherwise(hears):
    voice = {"spotted dog": examples_of("stop")}
    assert acted(hears("doggone", said("stop", 7), voice)) == [("play", {"dog": "spotted dog"})]


@pytest.mark.parametrize("voice", ["girl", "man"])
@pytest.mark.parametrize(
    "text",
    ["play poodle and husky", "play husky", "what's the score", "Where are my socks", "banana"],
)
def test_everything_else_is_heard_as_it_was(hears, text, voice):
    samples = said(text, voice=voice)
    assert acted(hears("doggone", samples, her_voice())) == acted(hears("doggone", samples))


def test_on_anothers_turn_her_commands_count_and_her_answers_do_not(hears):
    waiting = KnownVoice(her_voice(), may_answer=False)
    assert acted(hears("doggone", said("ticky"), waiting)) == []
    assert acted(hears("doggone", said("kahpoo"), waiting)) == [("undo", {})]


def test_a_word_that_means_nothing_just_now_is_still_taken_to_be_for_the_speaker(hears):
    assert [*map(type, hears("yes-no", said("hutty"), her_voice()))] == [Miss]


def test_a_word_taught_afresh_wins_and_the_old_way_still_works(hears):
    voice = taught_afresh(her_voice(), "poodle", examples_of("gala"))
    assert acted(hears("doggone", said("woof woof"), voice)) == [("play", {"dog": "poodle"})]
    voice = taught_afresh(voice, "husky", examples_of("woof woof"))
    (event,) = hears("doggone", said("woof woof"), voice)
    assert event.slots == {"dog": "husky"}


def test_one_sound_for_two_words_is_checked(hears):
    voice = dict.fromkeys(("poodle", "husky"), examples_of("ticky"))
    assert acted(hears("doggone", said("ticky"), voice)) == []


def test_an_example_comes_with_a_check_only_if_it_is_wanted(listener, at):
    voice = KnownVoice(dict.fromkeys(("poodle", "husky"), examples_of("ticky")))
    for wanted in (False, True):
        now = replace(at("doggone"), voices=(voice,), wants_examples=wanted)
        ((_, event),) = hear_recording(listener, now, said("ticky"))
        assert isinstance(event, Unsure)
        assert bool(event.example) == wanted


def test_a_voice_in_format_1_is_still_understood(hears, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "saves" / "voice-1", tmp_path / "voices")
    (voice,) = VoiceFiles(tmp_path).voices.values()
    assert acted(hears("doggone", said("ticky"), voice)) == [("play", {"dog": "spotted dog"})]


@pytest.mark.parametrize(
    ("samples", "flaw"),
    [
        (lambda: silence(2), Flaw.FAINT),
        (lambda: padded(clap()), Flaw.NOISE),
        (lambda: padded(household_noise("knock", 0)), Flaw.NOISE),
        (lambda: np.random.default_rng(0).normal(0, 0.1, 3 * RATE).astype("f"), Flaw.NOISE),
        (lambda: said("I would like to play with the little curly poodle now please"), Flaw.LONG),
        (lambda: np.concatenate([said("poodle")] * 2), Flaw.LONG),
        (lambda: padded(speak("poodle", "slt", "whisper")), None),
        (lambda: speak("six", "kal") + np.float32(0.2), None),
        (lambda: np.concatenate((clap(), silence(1), speak("poodle", "man") / 2)), None),
    ],
    ids=["silence", "clap", "knock", "hiss", "sentence", "twice", "whisper", "offset", "click"],
)
def test_what_will_do_as_an_example(samples, flaw):
    assert attempt_in_recording([samples()], Lesson("poodle")).flaw == flaw


@pytest.mark.parametrize(
    ("so_far", "text", "flaw"),
    [("gala", "gala", None), ("gala", "ticky", Flaw.UNLIKE), ("ticky", "ticky", Flaw.ALIKE)],
)
def test_an_attempt_is_set_beside_the_others_and_her_other_words(so_far, text, flaw):
    lesson = Lesson("yes", examples_in([said(so_far, take=5)]))
    attempt = attempt_in_recording([said(text)], lesson, [KnownVoice(her_voice())])
    assert (attempt.flaw, attempt.like) == (flaw, "spotted dog" if flaw is Flaw.ALIKE else "")


def test_every_first_name_can_be_told_from_its_sound(recogniser):
    names = [name.lower() for name in usual_content().first_names]
    assert [n for n in names if not (recogniser.knows(n) and pronunciations((n,)))] == []


def test_warping_agrees_with_the_textbook_recurrence():
    def one_pair(said, reference):
        best = np.full((len(reference), len(said)), np.inf)
        for (row, at), _ in np.ndenumerate(best):
            cost, stay = ((reference[row] - said[at]) ** 2).sum() / 2, warping._STRETCHING
            ways = [at * warping._SKIPPING + cost] if row == 0 else [best[row - 1, at] + stay]
            ways += [best[row, at - 1] + stay] if at else []
            ways += [best[row - 1, at - 1] + cost] if row and at else []
            best[row, at] = cost + min(ways)
        ends = best[-1] + warping._SKIPPING * np.arange(len(said))[::-1]
        return ends.min() / (len(said) + len(reference))

    chance = np.random.default_rng(0)
    rows = [chance.normal(0, 0.4, (n, 4)).astype("f") for n in (9, 1, 5, 12, 5, 2)]
    for each in rows:
        expected = [one_pair(each, other) for other in rows]
        assert warping.warped_distances(each, rows) == pytest.approx(expected, abs=1e-4)
