"""From what a player asked for to the moves that it could mean, and back to words."""

from dataclasses import dataclass, replace

from voice_game.core.events import Slots
from voice_game.core.speech import Line
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place
from voice_game.games.doggone.rules import Move, Position, Style, legal_moves

_OTHER_END = "other"


@dataclass(frozen=True)
class Wish:
    dog: str
    other: str | None = None
    place: str | None = None  # "edge", "line" or "other".
    on: str | None = None  # What the end shows.
    line: int | None = None  # Counted from one.

    @classmethod
    def from_slots(cls, slots: Slots) -> "Wish":
        other, place, on = (str(slots[k]) if k in slots else None for k in ("other", "place", "on"))
        line = int(slots["line"]) if "line" in slots else None
        wish = cls(str(slots["dog"]), None, place, on, line)
        return wish.with_second(other) if other else wish

    def with_second(self, name: str) -> "Wish":
        """A doghouse has no other half, so a second name beside it says where."""
        if DOGHOUSE in (self.dog, name):
            return replace(self, on=name)
        return replace(self, other=name)

    def allows(self, move: Move) -> bool:
        end = move.end
        return (
            self.place in (None, _OTHER_END, end.place.name.lower())
            and self.on in (None, end.shows)
            and self.line in (None, end.index + 1)
        )


def _gist(move: Move) -> tuple[str, str | None]:
    """The two names that tell a move from the others: the domino, or a doghouse and its dog."""
    return (DOGHOUSE, move.end.shows) if move.domino == DOGHOUSE_DOMINO else move.domino


def distinct(moves: list[Move]) -> list[Move]:
    """One move for each real choice: the default end stands for the rest."""
    firsts: dict[tuple[str, str | None], Move] = {}
    for move in moves:
        firsts.setdefault(_gist(move), move)
    return list(firsts.values())


def meanings(position: Position, wish: Wish) -> dict[str, Move]:
    """The moves that a wish leaves, each under the name that would choose it.

    One name is the dog to match. If that dog is not open, it is the domino that has it.
    """
    allowed = [move for move in legal_moves(position) if wish.allows(move)]
    moves = distinct(allowed[::-1] if wish.place == _OTHER_END else allowed)
    for named in (0, 1):
        found = {
            str(_gist(move)[1 - named]): move
            for move in moves
            if move.domino[named] == wish.dog and wish.other in (None, move.domino[1 - named])
        }
        if found:
            return found
    return {}


def _phrase(move: Move) -> Line:
    first, second = _gist(move)
    key = "doggone.phrase.doghouse" if first == DOGHOUSE else "doggone.phrase.domino"
    return Line(key, a=first, b=str(second))


def every_phrase(position: Position) -> tuple[Line, ...]:
    """The shortest way to ask for each legal placement."""
    phrases = []
    places_seen: dict[tuple[str, str | None], set[Place]] = {}
    for move in legal_moves(position):
        seen = places_seen.setdefault(_gist(move), set())
        if not seen:
            key = "plain"
        elif move.end.place not in seen:
            key = f"on_{move.end.place.name.lower()}"
        elif position.style is Style.SUPER_WOOF:
            key = "other_end"
        else:
            key = "doghouse_numbered" if move.domino == DOGHOUSE_DOMINO else "numbered"
        phrases.append(Line(f"doggone.phrase.{key}", move=_phrase(move), number=move.end.index + 1))
        seen.add(move.end.place)
    return tuple(phrases)
