"""What a game gives the dialogue."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from voice_game.core.flow import State
from voice_game.core.match import Match, NotesT, Outcome, PositionT, Setup
from voice_game.core.pieces import Pieces
from voice_game.core.scene import Scene
from voice_game.core.speech import Line
from voice_game.core.turn import SlotList


@dataclass(frozen=True)
class Variant:
    """One way to play, named as in `--game`."""

    name: str
    min_players: int
    max_players: int
    options: frozenset[str] = frozenset()  # The flags that it takes.
    # Further names in the spoken menu, each for this variant with some options on.
    presets: Mapping[str, frozenset[str]] = field(default_factory=dict)


class Game(ABC, Generic[PositionT, NotesT]):
    variants: tuple[Variant, ...]
    match_type: type[Match[PositionT, NotesT]]
    # Named as the folder is. Its first child must find the way on from any saved match.
    flow: State[Scene[PositionT, NotesT]]
    own_words: tuple[str, ...] = ()  # Names that a family's set may not give to a piece.

    @abstractmethod
    def new_match(self, setup: Setup, pieces: Pieces) -> Match[PositionT, NotesT]: ...

    @abstractmethod
    def outcome(self, position: PositionT) -> Outcome | None: ...

    @abstractmethod
    def scores(self, position: PositionT) -> tuple[int, ...]:
        """A number for each seat."""

    @abstractmethod
    def standing(self, match: Match[PositionT, NotesT]) -> Line:
        """The score in a sentence, which also serves as the recap."""

    @abstractmethod
    def table(self, match: Match[PositionT, NotesT]) -> dict[str, object]:
        """The game's own fields of the `table` event."""

    def sketch(self, match: Match[PositionT, NotesT]) -> list[str]:
        """The position in a few lines, for a sighted grown-up at the terminal."""
        return []

    def slot_lists(self, position: PositionT, pieces: Pieces) -> tuple[SlotList, ...]:
        """The lists that the game's grammar file refers to."""
        return ()

    def undo(self, match: Match[PositionT, NotesT], earlier: PositionT) -> PositionT:
        """The position after taking back all that followed `earlier`."""
        return earlier
