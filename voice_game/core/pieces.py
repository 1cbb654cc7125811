"""The named things that games are played with."""

from collections.abc import Mapping
from dataclasses import dataclass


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
