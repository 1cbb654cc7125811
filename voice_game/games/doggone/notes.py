"""What Doggone's flow remembers."""

from dataclasses import dataclass

from voice_game.core.game import Scene
from voice_game.games.doggone.rules import Position
from voice_game.games.doggone.wishes import Wish


@dataclass(frozen=True)
class Notes:
    dealt: bool = False  # The deal has been reported.
    know_their_hands: tuple[int, ...] = ()  # Seats.
    wish: Wish | None = None  # One that left a choice.
    advised: bool = False  # She has been told the best move, this turn.
    misses: int = 0  # Moves asked for this turn that do not fit.
    used_the_fact: tuple[int, ...] = ()  # Seats that have played a dog which was wanted.


DoggoneScene = Scene[Position, Notes]
