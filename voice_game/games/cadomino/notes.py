"""What Cadomino's flow remembers about the card in hand."""

from dataclasses import dataclass

from voice_game.core.game import Scene
from voice_game.games.cadomino.rules import Position


@dataclass(frozen=True)
class Notes:
    practice: bool = False
    step: int = 0  # On easy: how many dominoes have been followed.
    misses: int = 0  # At this step.
    clues: int = 0
    helped: bool = False  # She has had a clue or a second try, at any step of it.
    waited: float = 0  # Seconds of silence in a race, which the computers have had to think.
    animal: str | None = None  # The call being made.
    caller: int | None = None
    not_callers: tuple[int, ...] = ()
    excused: bool = False  # The call was picked at the end of a repair.
    latecomers: tuple[int, ...] = ()  # Seats that are in from the next card.
    novice: bool = (
        False  # Fresh from practice, and yet to say "found it" in a race. It outlasts a card.
    )


CadominoScene = Scene[Position, Notes]
