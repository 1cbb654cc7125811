"""What a game's flow can see and do."""

from typing import Protocol

from voice_game.core.events import Slots
from voice_game.core.match import Match, NotesT, PositionT
from voice_game.core.pieces import Pieces
from voice_game.core.players import Player
from voice_game.core.speech import Line
from voice_game.core.timing import Timing
from voice_game.core.turn import Part


class Scene(Protocol[PositionT, NotesT]):
    @property
    def match(self) -> Match[PositionT, NotesT]: ...

    @property
    def intent(self) -> str | None:
        """The intent being handled."""

    @property
    def slots(self) -> Slots: ...

    @property
    def pieces(self) -> Pieces: ...

    @property
    def timing(self) -> Timing: ...

    @property
    def words_only(self) -> bool:
        """True on a speaker that gives us no timers and no sounds."""

    def can_hear(self, player: Player) -> bool:
        """Whether the recogniser knows a way to say this player's name."""

    def say(self, *speech: Line | Part) -> None:
        """Speak. The open question follows by itself."""

    def ask_in_full(self) -> None:
        """Read the open question's detail too."""

    def ask_briefly(self) -> None:
        """Leave the detail out, even on entering a state."""

    def allow_undo(self) -> None:
        """Mark the present position as one that "undo" goes back to."""

    def change(self, position: PositionT, change: str, seat: int | None = None) -> None:
        """Move to a new position. It is saved, then reported, then announced."""

    def end_practice(self) -> None:
        """Remember that these players have been taught this game."""
