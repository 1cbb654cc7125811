"""What the dialogue understands typed, it understands spoken."""

import numpy as np

from tests.support.rates import assert_rate
from tests.support.typed import usual_content
from voice_game.audio.samples import silence
from voice_game.core.events import Talk, Understood
from voice_game.language.text import hear_text
from voice_game.simulation.talkers import speak


def test_her_own_words_mean_what_they_would_if_typed(hear, at):
    def is_understood(voice, moment, text):
        typed = hear_text(usual_content().grammar, at(moment), text)
        assert typed.loose
        heard = (each for each in hear(moment, speak(text, voice)) if isinstance(each, Understood))
        return [(each.intent, each.slots) for each in heard] == [(typed.intent, typed.slots)]

    assert_rate(
        0.75,
        is_understood,
        ("doggone", "I really need a wee"),
        ("doggone", "What does a husky look like?"),
        ("doggone", "The poodle because it's fluffy"),
        ("cadomino", "This one is too hard for me"),
        ("player-count", "Me and my brother"),
    )


def test_words_for_the_speaker_just_after_its_question_are_not_met_with_silence(hear):
    def gets_a_response(voice, text):
        return not all(isinstance(each, Talk) for each in hear("doggone", speak(text, voice)))

    assert_rate(0.8, gets_a_response, ("Do you like dogs?",), ("I want the big one",), ("Pickle",))


def test_words_that_came_to_nothing_are_understood_when_she_says_them_again(hear):
    def is_understood(voice, text, intent):
        said = speak(text, voice)
        events = hear("doggone", np.concatenate((said, silence(3), said)))
        return intent in [each.intent for each in events if isinstance(each, Understood)]

    assert_rate(
        0.83,
        is_understood,
        ("Please can you let me win this time?", "losing"),
        ("Is it my go after this?", "whose_turn"),
    )
