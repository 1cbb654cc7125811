"""The public test kit: scripted audio tests, their reports and the pytest plugin.

The names here are the public ones. They load on first use, since pytest imports this package in
every project that has it installed.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_game.simulation.conversation import Conversation
    from voice_game.simulation.engine import Cut
    from voice_game.simulation.reply import Reply
    from voice_game.simulation.room import Room
    from voice_game.simulation.scoring import Scorecard
    from voice_game.simulation.talkers import Talker
    from voice_game.simulation.voices import VOICES
    from voice_game.testing.fixture import VoiceGame

__all__ = ["VOICES", "Conversation", "Cut", "Reply", "Room", "Scorecard", "Talker", "VoiceGame"]

_HOMES = {
    "Conversation": "simulation.conversation",
    "Cut": "simulation.engine",
    "Scorecard": "simulation.scoring",
    "Talker": "simulation.talkers",
    "VOICES": "simulation.voices",
    "Reply": "simulation.reply",
    "Room": "simulation.room",
    "VoiceGame": "testing.fixture",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"voice_game.{_HOMES[name]}"), name)
