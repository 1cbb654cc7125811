from unittest import mock

import numpy as np
import pytest

from voice_game.audio.loudness import LOUDNESS, loudness
from voice_game.audio.samples import SPEAKER_RATE
from voice_game.core.turn import Cue, Delivery, Pause, Say
from voice_game.speaking.renderer import SENTENCE_GAP, Renderer
from voice_game.speaking.voices import espeak_voice


def sound(renderer, part, **delivery):
    return np.concatenate(list(renderer.chunks(part, Delivery(**delivery))))


@pytest.fixture
def watched():
    return mock.Mock(wraps=espeak_voice())


def spoken(watched):
    return [call.args[0] for call in watched.render.call_args_list]


@pytest.mark.parametrize("text", ["Pig.", "Fish!", "Rocket, you can play spotted or husky."])
def test_speech_starts_at_once_at_the_common_loudness_and_never_clips(voice, text):
    samples = sound(Renderer(voice), Say(text))
    assert loudness(samples) == pytest.approx(LOUDNESS, rel=0.1)
    assert np.abs(samples).max() < 0.96
    assert np.argmax(np.abs(samples) > 0.05) < 0.2 * SPEAKER_RATE


def test_the_first_sentence_plays_before_the_second_is_rendered(watched):
    chunks = Renderer(watched).chunks(Say("Owl and pig. Crab and deer."), Delivery())
    next(chunks)
    assert spoken(watched) == ["Owl and pig."]
    gap, _ = chunks
    assert (len(gap), gap.any()) == (round(SENTENCE_GAP * SPEAKER_RATE), False)


def test_what_was_rendered_ahead_costs_nothing_at_any_volume_or_in_any_order(watched):
    renderer = Renderer(watched)
    renderer.warm(Say("Owl and pig. Crab and deer."), Delivery())
    sound(renderer, Say("Crab and deer. Owl and pig."), volume=0.3)
    assert spoken(watched) == ["Owl and pig.", "Crab and deer."]


def test_another_speed_is_rendered_afresh(watched):
    renderer = Renderer(watched)
    assert len(sound(renderer, Say("Owl."))) < len(sound(renderer, Say("Owl."), speed=0.7))


def test_the_cache_keeps_to_its_limit_and_forgets_the_least_used(watched):
    renderer = Renderer(watched, cache_mb=0.15)
    for number in range(12):
        sound(renderer, Say(f"Hello. Number {number}."))
        assert 0 < renderer.cache.size_bytes <= 150_000
    sound(renderer, Say("Number 0."))
    assert (spoken(watched).count("Hello."), spoken(watched).count("Number 0.")) == (1, 2)


def test_with_no_cache_it_still_speaks(watched):
    renderer = Renderer(watched, cache_mb=0)
    assert sound(renderer, Say("Hello.")).any()
    assert renderer.cache.size_bytes == 0


@pytest.mark.parametrize("part", [Say("Hello."), Cue.WIN])
def test_volume_scales_words_and_cues_alike(watched, part):
    renderer = Renderer(watched)
    assert np.allclose(sound(renderer, part, volume=0.25), sound(renderer, part) / 4)


def test_a_pause_keeps_its_length_at_any_speed(watched):
    assert len(sound(Renderer(watched), Pause(2), speed=1.5)) == 2 * SPEAKER_RATE
