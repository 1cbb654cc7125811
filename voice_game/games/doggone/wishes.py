"""From what a player asked for to the moves that it could mean, and back to words."""

from dataclasses import dataclass, replace

from voice_game.core.events import Slots
from voice_game.core.speech import Line
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place
from voice_game.games.doggone.rules import Move, Position, legal_moves


@dataclass(frozen=True)
class Wish:
    dog: str
    other: str | None = None
    place: str | None = None  # "edge" or "line".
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
            self.place in (None, end.place.name.lower())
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
    moves = distinct([move for move in legal_moves(position) if wish.allows(move)])
    for named in (0, 1):
        found = {
            str(_gist(move)[1 - named]): move
            for move in moves
            if move.domino[named] == wish.dog and wish.other in (None, move.domino[1 - named])
        }
        if found:
            return found
    return {}


def slots_for(move: Move) -> Slots:
    first, second = _gist(move)
    return {"dog": first, "other": str(second)}


def phrase(move: Move) -> Line:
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
            phrases.append(phrase(move))
        elif move.end.place not in seen:
            phrases.append(
                Line(f"doggone.phrase.on_{move.end.place.name.lower()}", move=phrase(move))
            )
        elif move.domino == DOGHOUSE_DOMINO:
            phrases.append(Line("doggone.phrase.doghouse_numbered", number=move.end.index + 1))
        else:
            number = move.end.index + 1
            phrases.append(Line("doggone.phrase.numbered", move=phrase(move), number=number))
        seen.add(move.end.place)
    return tuple(phrases)
