"""The lines of dominoes, and the ends that can be played on."""

from dataclasses import dataclass, replace
from enum import IntEnum

Domino = tuple[str, str]

DOGHOUSE = "doghouse"
DOGHOUSE_DOMINO = (DOGHOUSE, DOGHOUSE)


class Place(IntEnum):
    """Kinds of end, in the order that a dog takes them when its player does not say where."""

    EDGE = 0
    LINE = 1
    DOGHOUSE = 2
    START = 3  # Super Woof's empty table.


@dataclass(frozen=True, order=True)
class End:
    place: Place
    index: int  # Which line; in Super Woof, which end of the one line.
    shows: str | None

    def takes(self, half: str) -> bool:
        if half == DOGHOUSE:
            return self.place is Place.LINE
        return self.place in (Place.DOGHOUSE, Place.START) or half == self.shows


@dataclass(frozen=True)
class Row:
    """A line of dominoes, outward from its edge, each with its touching half first."""

    edge: str | None
    dominoes: tuple[Domino, ...] = ()


Board = tuple[Row, ...]


def open_ends(board: Board, *, doghouse_closes: bool) -> list[End]:
    if board[0].edge is None:
        laid = board[0].dominoes
        if not laid:
            return [End(Place.START, 0, None)]
        return [End(Place.LINE, 0, laid[-1][1]), End(Place.LINE, 1, laid[0][0])]
    ends = []
    for index, row in enumerate(board):
        if not row.dominoes:
            ends.append(End(Place.EDGE, index, row.edge))
        elif row.dominoes[-1] != DOGHOUSE_DOMINO:
            ends.append(End(Place.LINE, index, row.dominoes[-1][1]))
        elif not doghouse_closes:
            ends.append(End(Place.DOGHOUSE, index, DOGHOUSE))
    return ends


def lay(board: Board, domino: Domino, end: End) -> Board:
    if board[0].edge is None and end.index == 1:
        return (Row(None, (flipped(domino), *board[0].dominoes)),)
    row = board[end.index]
    longer = replace(row, dominoes=(*row.dominoes, domino))
    return (*board[: end.index], longer, *board[end.index + 1 :])


def flipped(domino: Domino) -> Domino:
    return domino[1], domino[0]
