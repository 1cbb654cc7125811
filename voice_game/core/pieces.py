"""The named things that games are played with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voice_game.core.turn import Entry, SlotList


@dataclass(frozen=True)
class Piece:
    name: str
    short: str | None = None  # What the narrator says in a long list.
    also: tuple[str, ...] = ()  # Other things that a child may call it.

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
