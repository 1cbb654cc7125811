"""One game in progress. This is what is saved."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Generic, TypeVar

from voice_game.core.players import Player

PositionT = TypeVar("PositionT")
NotesT = TypeVar("NotesT")


def chance(seed: int, *purpose: object) -> Random:
    """A generator for one purpose. Nothing is carried between uses, so nothing needs saving."""
    return Random("/".join(map(str, (seed, *purpose))))


@dataclass(frozen=True)
class Setup:
    variant: str
    players: tuple[Player, ...]
    seed: int
    options: frozenset[str] = frozenset()
    first: int = 0  # The seat that starts.

    @property
    def humans(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.computer)


class Ending(StrEnum):
    WON = "won"
    BLOCKED = "blocked"
    TIE = "tie"


@dataclass(frozen=True)
class Outcome:
    reason: Ending
    winners: tuple[int, ...] = ()  # Seats.


@dataclass
class Match(Generic[PositionT, NotesT]):
    setup: Setup
    position: PositionT  # Frozen, and known to the rules.
    notes: NotesT  # Frozen: what the flow must remember that is no business of the rules.
    practice: bool = False  # The next move is a guided one.
    history: tuple[PositionT, ...] = ()  # Positions that "undo" goes back to, oldest first.
    line_uses: dict[str, int] = field(default_factory=dict, compare=False)
