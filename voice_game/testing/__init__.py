"""Scripted audio tests, a simulated room and the benchmarks.

The names here are the public ones. They load on first use, since pytest imports this package in
every project that has it installed.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_game.testing.conversation.players import Conversation
    from voice_game.testing.conversation.reply import Reply
    from voice_game.testing.fixture import VoiceGame
    from voice_game.testing.room import Room

__all__ = ["Conversation", "Reply", "Room", "VoiceGame"]

_HOMES = {
    "Conversation": "conversation.players",
    "Reply": "conversation.reply",
    "Room": "room",
    "VoiceGame": "fixture",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
