"""What Cadomino's flow remembers about the card in hand."""

from dataclasses import dataclass

from voice_game.core.game import Scene
from voice_game.games.cadomino.rules import Position


@dataclass(frozen=True)
class Notes:
    step: int = 0  # On easy: how many dominoes have been followed.
    clues: int = 0
    waited: float = 0  # Seconds of silence in a race, which the computers have had to think.
    animal: str | None = None  # The call being made.
    caller: int | None = None
    not_callers: tuple[int, ...] = ()


CadominoScene = Scene[Position, Notes]
