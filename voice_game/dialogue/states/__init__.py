"""The whole conversation, as tables of states. Each game's own states nest in `awake.game`."""

from collections.abc import Iterable
from typing import Any

from voice_game.core.flow import Rule, Signal, State
from voice_game.core.game import Game
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states import general, playing, repair, resting, setup
from voice_game.dialogue.states.places import ASLEEP, CARRY_ON, GAME, HELLO, SETUP, is_within

__all__ = ["ASLEEP", "GAME", "SETUP", "all_states", "is_within"]


def _starts_asleep(talk: Conversation) -> bool:
    return talk.request.asleep


def _can_resume(talk: Conversation) -> bool:
    return talk.request.resume and talk.last_match is not None


def _needs_no_setup(talk: Conversation) -> bool:
    return bool(talk.request.game and talk.request.players)


_START: State[Conversation] = State(
    "start",
    rules=(
        Rule(Signal.AT_ONCE, when=_starts_asleep, do=resting.chime, to=ASLEEP),
        Rule(Signal.AT_ONCE, when=_can_resume, do=playing.reopen, to=CARRY_ON),
        Rule(Signal.AT_ONCE, when=_needs_no_setup, do=playing.start_as_asked, to=GAME),
        Rule(Signal.AT_ONCE, to=HELLO),
    ),
)


def all_states(games: Iterable[Game[Any, Any]]) -> tuple[State[Conversation], ...]:
    awake = State(
        "awake",
        rules=general.RULES,
        children=(setup.STATE, playing.state_for(games), playing.CARRY_ON, playing.ARE_YOU_SURE),
    )
    return (_START, awake, repair.STATE, resting.PAUSED, resting.ASLEEP)
