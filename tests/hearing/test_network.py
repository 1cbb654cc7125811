"""The network's two outputs: the voice without the room, and its phones."""

import itertools
import math

import numpy as np
import pytest

from tests.support.rates import assert_rate
from tests.support.typed import usual_content
from voice_game.audio.samples import RATE, silence
from voice_game.hearing import network, phones
from voice_game.simulation.signals import active_level, gain, pink_noise
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import VOICES


def with_room_around(text, voice):
    return np.concatenate((silence(0.5), speak(text, voice), silence(0.4)))


@pytest.mark.parametrize("voice", VOICES)
def test_denoising_lowers_the_noise_and_keeps_the_voice(voice):
    said = with_room_around("Found it, caterpillar", voice)
    noise = pink_noise(len(said), np.random.default_rng(0)) * active_level(said) * gain(-10)
    denoised = network.run(said + noise).denoised
    before = len(silence(0.4))
    assert denoised[:before].std() < noise[:before].std() * gain(-12)
    assert np.corrcoef(denoised, said)[0, 1] > np.corrcoef(said + noise, said)[0, 1]


def test_the_phones_do_not_depend_on_loudness():
    said = with_room_around("Poodle", "slt")
    loud, soft = (np.exp(network.run(said * gain(level)).phones) for level in (0, -40))
    assert soft == pytest.approx(loud, abs=0.01)


@pytest.mark.parametrize("length", [1, 159, 480, 481, 16_000])
def test_silence_of_any_length_stays_silence(length):
    denoised, heard = network.run(np.zeros(length, np.float32))
    assert denoised.tolist() == [0] * length
    assert np.exp(heard).sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_the_phones_tell_apart_the_games_names_and_a_familys_own():
    own = ["beagle", "collie", "boxer", "terrier", "unicorn", "hedgehog"]
    names = [piece.name for piece in usual_content().pieces["dogs"]] + own

    def is_likeliest(voice, name):
        heard = network.run(with_room_around(name, voice)).phones
        return names[np.argmax(phones.fits(heard, [tuple(each.split()) for each in names]))] == name

    assert_rate(0.9, is_likeliest, *((name,) for name in names))


@pytest.mark.parametrize("words", [("no",), ("ten", "no"), ("oh",)], ids=" ".join)
def test_a_fit_sums_every_path_that_spells_the_words(words):
    heard = np.log(np.random.default_rng(0).dirichlet(np.ones(len(phones.PHONES)), 7))
    (spelling,) = phones.pronunciations(words)
    total = sum(
        math.exp(heard[range(len(heard)), path].sum())
        for path in itertools.product({phones.BLANK, *spelling}, repeat=len(heard))
        if tuple(phone for phone, _ in itertools.groupby(path) if phone) == spelling
    )
    assert phones.fits(heard, [words]) == [pytest.approx(math.log(total) - heard.max(1).sum())]


def test_a_word_that_the_dictionary_lacks_fits_about_as_well_as_the_right_one():
    def is_between(voice):
        heard = network.run(with_room_around("Found it, caterpillar", voice)).phones
        names = ("caterpillar", "snorgle", "ladybug")
        right, unknown, wrong = phones.fits(heard, [("found", "it", name) for name in names])
        return abs(right - unknown) < 10 and unknown > wrong

    assert_rate(1, is_between)


def test_words_need_not_explain_the_phones_of_somebody_else():
    hers, theirs = with_room_around("Poodle", "slt"), speak("Traffic is slow", "man")
    heard = network.run(np.concatenate((hers, theirs))).phones
    steps = slice(0, round(len(hers) / RATE / network.STEP_SECONDS))
    words = [("poodle",), ("husky",)]
    strict, lenient = (
        phones.fits(each, words) for each in (heard, phones.optional_outside(heard, steps))
    )
    assert lenient[0] > strict[0] + 10
    assert lenient[0] > lenient[1] + 10
