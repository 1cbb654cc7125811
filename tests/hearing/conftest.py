import functools

import pytest

from tests.support.typed import usual_content
from voice_game.app.text import intent_filter_at
from voice_game.core.events import Command
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.hearing.recognisers import open_recogniser
from voice_game.settings.loading import default_settings


@pytest.fixture(scope="package")
def recogniser(vosk_model):
    return open_recogniser(vosk_model)


@pytest.fixture(scope="package")
def listener(recogniser):
    return Listener(usual_content().grammar, recogniser)


@pytest.fixture(scope="package")
def at():
    return functools.cache(
        lambda moment: intent_filter_at(usual_content(), default_settings(), moment)
    )


@pytest.fixture(scope="package")
def hear(listener, at):
    return lambda moment, samples: [e for _, e in hear_recording(listener, at(moment), samples)]


@pytest.fixture(scope="package")
def acts(hear):
    """What the speaker would do without asking, as (intent, slots)."""

    def acts(moment, samples):
        events = hear(moment, samples)
        return [(e.intent, e.slots) for e in events if isinstance(e, Command)]

    return acts
