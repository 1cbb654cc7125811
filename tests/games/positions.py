"""Conversations that start from a position laid out by hand."""

from dataclasses import replace

from tests.support.typed import Typed
from voice_game.storage.saves import NoSaves


def resumed_at(rearrange, **flags):
    """`rearrange` is given a new game's position, and returns the one to go on from."""
    snapshot = Typed(**{"names": ["Mia", "Leo"], **flags}).dialogue.snapshot()
    match = replace(snapshot.match, position=rearrange(snapshot.match.position))
    return Typed(saves=NoSaves(replace(snapshot, match=match, state=None)), resume=True)


def after_setup(game, age, seed=1):
    """A lone child's first game, which opens with the practice."""
    talk = Typed(seed=seed)
    for answer in ("one", "rocket", age):
        talk.say(answer)
    talk.opening = talk.say(game)
    return talk
