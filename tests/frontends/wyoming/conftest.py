import asyncio
import time
from dataclasses import replace

import pytest

from voice_game.frontends.wyoming.house import Caller, House, Limits
from voice_game.frontends.wyoming.satellite import load_skill
from voice_game.settings.loading import default_settings


class Home:
    """The service without its socket, on a clock that can be put forward."""

    def __init__(self, skill, folder):
        self.skill = replace(skill, clock=lambda: time.time() + self.skipped)
        self.folder = folder
        self.skipped = 0
        self.restart()

    def restart(self, **limits):
        self.house = House(self.skill, self.folder, Limits(**limits))

    def say(self, *texts, **ids):
        """The answer to the last."""
        caller = Caller(**ids or {"satellite_id": "kitchen"})
        return [asyncio.run(self.house.answer(caller, text)) for text in texts][-1]

    def start_dogs(self, **ids):
        """Up to the first move."""
        return self.say("Let's play the dogs", "One", "Rocket", "Eight", **ids)


@pytest.fixture(scope="session")
def skill():
    return load_skill(default_settings(), seed=8)


@pytest.fixture
def home(skill, tmp_path):
    return Home(skill, tmp_path / "satellites")
