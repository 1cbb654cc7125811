"""What a game is written with. Standard library only.

The names here are the public API for games in other packages: see docs/new-game.md. They load on
first use, since the sound card is started before any game is needed.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_game.core.game import (
        Ending,
        Game,
        Match,
        Migration,
        Outcome,
        Piece,
        Pieces,
        Scene,
        Setup,
        Variant,
        chance,
        slot_list,
    )
    from voice_game.core.players import Level, Player, mood
    from voice_game.core.speech import Line, all_of, one_of
    from voice_game.core.statechart import NEXT, Option, Question, Rule, Signal, State, yes_or_no
    from voice_game.core.turn import Cue, Entry, Pause, SlotList, Sound

__all__ = [
    "NEXT",
    "Cue",
    "Ending",
    "Entry",
    "Game",
    "Level",
    "Line",
    "Match",
    "Migration",
    "Option",
    "Outcome",
    "Pause",
    "Piece",
    "Pieces",
    "Player",
    "Question",
    "Rule",
    "Scene",
    "Setup",
    "Signal",
    "SlotList",
    "Sound",
    "State",
    "Variant",
    "all_of",
    "chance",
    "mood",
    "one_of",
    "slot_list",
    "yes_or_no",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    homes = ("game", "players", "speech", "statechart", "turn")
    modules = (importlib.import_module(f"{__name__}.{home}") for home in homes)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
