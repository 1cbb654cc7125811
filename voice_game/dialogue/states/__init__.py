"""The whole conversation, as tables of states. Each game's own states nest in `awake.game`."""

from collections.abc import Iterable
from typing import Any

from voice_game.core.game import Game
from voice_game.core.statechart import Rule, Signal, State
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states import general, playing, repair, resting, setup
from voice_game.dialogue.states.places import ASLEEP, CARRY_ON, GAME, HELLO, SETUP, is_within

__all__ = ["ASLEEP", "GAME", "SETUP", "all_states", "is_within"]


def _starts_asleep(scene: FullScene) -> bool:
    return scene.request.asleep


def _can_resume(scene: FullScene) -> bool:
    return scene.request.resume and scene.last_match is not None


def _needs_no_setup(scene: FullScene) -> bool:
    return bool(scene.request.game and scene.request.players)


_START: State[FullScene] = State(
    "start",
    rules=(
        Rule(Signal.AT_ONCE, when=_starts_asleep, do=resting.chime, to=ASLEEP),
        Rule(Signal.AT_ONCE, when=_can_resume, do=playing.reopen, to=CARRY_ON),
        Rule(Signal.AT_ONCE, when=_needs_no_setup, do=playing.start_as_asked, to=GAME),
        Rule(Signal.AT_ONCE, to=HELLO),
    ),
)


def all_states(games: Iterable[Game[Any, Any]]) -> tuple[State[FullScene], ...]:
    awake = State(
        "awake",
        rules=general.RULES,
        children=(setup.STATE, playing.state_for(games), playing.CARRY_ON, playing.ARE_YOU_SURE),
    )
    return (_START, awake, repair.STATE, resting.PAUSED, resting.ASLEEP)
