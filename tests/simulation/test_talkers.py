"""Pauses, stammers, whispers, shouts and two voices at once are what they say they are."""

import numpy as np
import pytest

from voice_game.audio.samples import RATE
from voice_game.models import store
from voice_game.simulation.signals import active_level
from voice_game.simulation.talkers import speak, talked_over
from voice_game.simulation.voices import voices_meant
from voice_game.testing import VOICES, Scorecard, Talker

CALL = "Found it, caterpillar"


def voicing(samples):
    """How alike its loudest moment is to itself, one pitch period later."""
    middle = np.convolve(samples**2, np.ones(1024), "valid").argmax()
    moment = samples[middle : middle + 1024]
    alike = np.correlate(moment, moment, "full")[1023:]
    return alike[RATE // 300 : RATE // 70].max() / alike[0]


@pytest.mark.parametrize("pause", ["(pause 1.2)", "( Pause 1,2 s )", "(pause 1200 ms)"])
def test_a_pause_is_as_long_as_stated(pause):
    first, paused = speak("found it", "man"), speak(f"found it {pause} deer", "man")
    assert np.flatnonzero(paused[len(first) :])[0] == round(1.2 * RATE)


@pytest.mark.parametrize(("manner", "louder"), [("whisper", -15), ("shout", 18), ("stammer", 0)])
def test_each_manner_has_its_level(manner, louder):
    ratio = active_level(speak(CALL, "slt", manner)) / active_level(speak(CALL, "slt"))
    assert 20 * np.log10(ratio) == pytest.approx(louder, abs=1.5)


def test_a_whisper_has_no_pitch():
    assert voicing(speak(CALL, "slt", "whisper")) < 0.5 < voicing(speak(CALL, "slt"))


@pytest.mark.parametrize("manner", ["whisper", "shout", "stammer"])
def test_the_words_are_still_in_it(manner, voice_game):
    game, spoken = voice_game.start("cadomino", ["Mia", "Leo"]), []
    for voice in VOICES:
        with game.trying():
            spoken += game.say(CALL, voice=voice, manner=manner).spoken
    understood = [each for each in spoken if each.taken_for and not each.confusion]
    assert len(understood) > len(VOICES) / 2, Scorecard(spoken).fates


@pytest.mark.parametrize("after", [0.5, -0.5])
def test_another_voice_comes_in_at_its_offset_and_level(after):
    own, theirs = speak(CALL, "man"), speak("where are my keys", "slt")
    both = talked_over(own, Talker("where are my keys", "slt", after, below_db=20))
    both[max(round(-after * RATE), 0) :][: len(own)] -= own
    assert np.allclose(both[max(round(after * RATE), 0) :][: len(theirs)], theirs / 10, atol=1e-6)


def test_pipers_voices_can_play_once_they_are_installed(voice_game, piper_voice, monkeypatch):
    monkeypatch.setattr(store, "installed", lambda: [piper_voice.parent])
    [name] = voices_meant("piper")
    assert name == f"piper:{piper_voice.stem}"
    reply = voice_game.start("cadomino", ["Mia", "Leo"], voice=name).say(CALL)
    assert reply.slots == {"animal": "caterpillar"}
