"""What a game is: its match, its pieces, and the scene that its states act in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from voice_game.core.events import Slots
from voice_game.core.ladder import FASTEST_PACE, Climb
from voice_game.core.players import Player
from voice_game.core.speech import Line
from voice_game.core.statechart import State
from voice_game.core.turn import Capabilities, Entry, Part, SlotList, Sound, Timing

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
    adapts: bool = False  # Rungs and the computers' pace follow the children's results.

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


@dataclass(frozen=True)
class Checkpoint(Generic[PositionT]):
    position: PositionT
    move: str = ""  # The move that lies between it and now, in words.
    climbs: Mapping[str, Climb] = field(default_factory=dict)  # By the player's id.


@dataclass(frozen=True)
class Deed:
    """Something that happened, for "What did Wobble do?"."""

    player: str | None  # An id.
    words: str


@dataclass
class Match(Generic[PositionT, NotesT]):
    setup: Setup
    position: PositionT  # Frozen, and known to the rules.
    notes: NotesT  # Frozen: what the flow must remember that is no business of the rules.
    learners: tuple[str, ...] = ()  # The ids of those whose next move is a guided one.
    history: tuple[Checkpoint[PositionT], ...] = ()  # Where "undo" goes back to, oldest first.
    undone: tuple[Checkpoint[PositionT], ...] = ()  # Where it came from, until somebody moves.
    deeds: tuple[Deed, ...] = ()  # The latest, oldest first.
    waiting: tuple[Player, ...] = ()  # Newcomers who are in the next game.
    leavers: tuple[Player, ...] = ()  # They may come back under the same names.
    starters: tuple[str, ...] = ()  # The children who began it, once any has come or gone.

    def is_learning(self, seat: int) -> bool:
        return self.setup.players[seat].id in self.learners


@dataclass(frozen=True)
class Piece:
    name: str
    short: str | None = None  # What the narrator says in a long list.
    also: tuple[str, ...] = ()  # Other things that a child may call it.
    about: str | None = None  # What it is, for somebody who has never seen one.

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.name, *([self.short] if self.short else []), *self.also)


Pieces = Mapping[str, tuple[Piece, ...]]
"""Each kind of piece, such as "animals", with its members."""


def find_piece(name: str, pieces: Pieces) -> Piece:
    """A saved game may hold a piece that today's set lacks; it keeps its bare name."""
    return next((p for kind in pieces.values() for p in kind if p.name == name), Piece(name))


def slot_list(slot: str, names: Iterable[str], pieces: Pieces) -> SlotList:
    return SlotList(slot, tuple(Entry(n, find_piece(n, pieces).forms) for n in sorted(names)))


class Scene(Protocol[PositionT, NotesT]):
    @property
    def match(self) -> Match[PositionT, NotesT]: ...

    @property
    def intent(self) -> str | None:
        """The intent being handled."""

    @property
    def slots(self) -> Slots: ...

    @property
    def excused(self) -> bool:
        """The answer was picked after she was not understood, so a wrong one costs nothing."""

    @property
    def pieces(self) -> Pieces: ...

    @property
    def timing(self) -> Timing: ...

    @property
    def can(self) -> Capabilities:
        """Without `can.timers`, a question's `wait` never passes."""

    def can_hear(self, player: Player) -> bool:
        """Whether the recogniser knows a way to say this player's name."""

    def say(self, *speech: Line | Part) -> None:
        """Speak. The open question follows by itself."""

    def sounds_of(self, kind: str, *names: str) -> tuple[Sound, ...]:
        """Those of these built-in pieces, or none if she wants few sounds."""

    def ask_in_full(self) -> None:
        """Read the open question's detail too."""

    def ask_briefly(self) -> None:
        """Put the prompt alone, with neither its detail nor its reminder."""

    def allow_undo(self, move: Line | None = None) -> None:
        """Mark the present position as one that "undo" goes back to, from the `move` to come."""

    def change(
        self, position: PositionT, change: str, seat: int | None = None, deed: Line | None = None
    ) -> None:
        """Move to a new position. It is saved, then reported. `deed` tells of it afterwards."""

    def set_climb(self, seat: int, climb: Climb) -> None:
        """Move a child on the ladder, in this game and in her profile."""

    def end_practice(self, seat: int) -> None:
        """Remember that this player has been taught this game."""


@dataclass(frozen=True)
class Variant:
    """One way to play, named as in `--game`."""

    name: str
    min_players: int
    max_players: int
    options: frozenset[str] = frozenset()  # The flags that it takes.
    # Further names in the spoken menu, each for this variant with some options on.
    presets: Mapping[str, frozenset[str]] = field(default_factory=dict)
    from_age: int = 5  # The game for the youngest is the one that the speaker recommends.


def _unchanged(saved: Any) -> Any:
    return saved


@dataclass(frozen=True)
class Migration:
    """Takes a game's saved JSON from one version to the next."""

    position: Callable[[Any], Any] = _unchanged  # Also given each position that undo keeps.
    notes: Callable[[Any], Any] = _unchanged


class Game(ABC, Generic[PositionT, NotesT]):
    variants: tuple[Variant, ...]
    match_type: type[Match[PositionT, NotesT]]
    # It gives the game its name. Its first child must find the way on from any saved match.
    flow: State[Scene[PositionT, NotesT]]
    own_words: tuple[str, ...] = ()  # Names that a family's set may not give to a piece.
    migrations: tuple[Migration, ...] = ()  # The first takes version 1 to version 2.
    hands_over: bool = True  # A seat passes between a child and a computer as she comes and goes.
    has_ladder: bool = False  # Its children have a `climb`, when their levels are free.
    first_pace: int = FASTEST_PACE // 2  # Of its computers, against a child who is new to it.

    @property
    def name(self) -> str:
        return self.flow.name

    @property
    def version(self) -> int:
        """Of what it saves."""
        return 1 + len(self.migrations)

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
        """The position after taking back all that followed `earlier`, or putting it back."""
        return earlier

    def holdings(self, scene: Scene[PositionT, NotesT], seat: int) -> Line:
        """What that player has."""
        return self.standing(scene.match)

    def presents(self, position: PositionT, seat: int) -> tuple[str, ...] | None:
        """Those won, for her toy box. With None, the winner is given one."""
        return None

    def reseat(
        self, match: Match[PositionT, NotesT], seats: Sequence[int | None]
    ) -> tuple[PositionT, NotesT] | None:
        """The game with these seats, each an old one or None for a new one. None refuses."""
        return None
