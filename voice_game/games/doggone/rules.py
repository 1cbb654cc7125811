"""One set of rules for Doggone, its Challenge and Super Woof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain, combinations, islice

from voice_game.core.game import Ending, Outcome, Pieces, Setup, chance
from voice_game.games.doggone.board import (
    DOGHOUSE,
    DOGHOUSE_DOMINO,
    Board,
    Domino,
    End,
    Row,
    flipped,
    lay,
    open_ends,
)

Hand = tuple[Domino, ...]

ALL_DOMINOES = "all-dominoes"
_HAND, _CHALLENGE_HAND = 9, 3
# Copies of each pair, in the order of itertools.combinations. Doubles or a fourth
# doghouse would make far more Challenge games tie.
_DOG_COPIES = (6, 6, 5, 5, 5, 6)
_DOGHOUSES = 3
_BONE_COPIES = (4, 4, 4, 4, 4, 3, 3, 3, 3, 4)


class Style(StrEnum):
    BASIC = "doggone"
    CHALLENGE = "doggone-challenge"
    SUPER_WOOF = "super-woof"


class IllegalMoveError(ValueError):
    pass


@dataclass(frozen=True)
class Move:
    domino: Domino  # Touching half first.
    end: End


@dataclass(frozen=True)
class Position:
    style: Style
    seed: int
    halves: tuple[str, ...]  # The dogs, or the bones.
    hands: tuple[Hand, ...]
    pile: Hand
    aside: Hand
    board: Board
    turn: int
    must_draw: bool = False
    scrambles: int = 0

    @cached_property
    def ends(self) -> list[End]:
        return open_ends(self.board, doghouse_closes=self.style is Style.CHALLENGE)

    @property
    def hand(self) -> Hand:
        return self.hands[self.turn]

    @cached_property
    def wanted(self) -> frozenset[str]:
        """The halves that some end would take."""
        ends = self.ends
        return frozenset(h for h in (*self.halves, DOGHOUSE) if any(end.takes(h) for end in ends))

    def fits(self, dominoes: Hand) -> bool:
        return not self.wanted.isdisjoint(chain.from_iterable(dominoes))


@dataclass(frozen=True)
class ForcedStep:
    """Something that the rules make happen, with no choice in it."""

    change: str
    seat: int | None
    position: Position


def deal(setup: Setup, pieces: Pieces) -> Position:
    style, seats = Style(setup.variant), len(setup.players)
    bones = style is Style.SUPER_WOOF
    halves = tuple(piece.name for piece in pieces["bones" if bones else "dogs"])
    copies = zip(combinations(halves, 2), _BONE_COPIES if bones else _DOG_COPIES, strict=True)
    dominoes = [pair for pair, count in copies for _ in range(count)]
    dominoes += [] if bones else [DOGHOUSE_DOMINO] * _DOGHOUSES
    chance(setup.seed, "deal").shuffle(dominoes)
    size = _CHALLENGE_HAND if style is Style.CHALLENGE else _HAND
    size = len(dominoes) // seats if ALL_DOMINOES in setup.options else size
    hands, rest = _share_out(dominoes, [size] * seats)
    pile, aside = (rest, ()) if style is Style.CHALLENGE else ((), rest)
    board = (Row(None),) if bones else tuple(Row(dog) for dog in halves)
    return Position(style, setup.seed, halves, hands, pile, aside, board, setup.first)


def _share_out(dominoes: list[Domino], sizes: list[int]) -> tuple[tuple[Hand, ...], Hand]:
    supply = iter(dominoes)
    return tuple(tuple(islice(supply, size)) for size in sizes), tuple(supply)


def _may_move(position: Position) -> bool:
    return not position.must_draw and all(position.hands)


def legal_moves(position: Position) -> list[Move]:
    """Every placement, with each domino's default end first."""
    if not _may_move(position):
        return []
    ways_round = {way for domino in position.hand for way in (domino, flipped(domino))}
    ends = sorted(position.ends)
    return [Move(way, end) for way in sorted(ways_round) for end in ends if end.takes(way[0])]


def play(position: Position, move: Move) -> Position:
    hand = list(position.hand)
    held = move.domino if move.domino in hand else flipped(move.domino)
    fits = move.end in position.ends and move.end.takes(move.domino[0])
    if not (_may_move(position) and held in hand and fits):
        raise IllegalMoveError(f"{move} does not fit")
    hand.remove(held)
    board = lay(position.board, move.domino, move.end)
    after = replace(_with_hand(position, tuple(hand)), board=board)
    if move.domino == DOGHOUSE_DOMINO:
        return after if after.fits(after.hand) else _pass_turn(after)
    return replace(after, must_draw=True) if hand and after.pile else _pass_turn(after)


def forced_step(position: Position) -> ForcedStep | None:
    """The draw, miss or scramble that is due. None when a player must choose, or at the end."""
    if position.must_draw:
        drawn = _with_hand(position, (*position.hand, position.pile[0]))
        after = replace(_pass_turn(drawn), pile=position.pile[1:], must_draw=False)
        return ForcedStep("draw", position.turn, after)
    if position.fits(position.hand) or outcome(position):
        return None
    if any(map(position.fits, position.hands)):
        return ForcedStep("miss", position.turn, _pass_turn(position))
    return ForcedStep("scramble", None, _scramble(position))


def outcome(position: Position) -> Outcome | None:
    sizes = [len(hand) for hand in position.hands]
    fewest = tuple(seat for seat, size in enumerate(sizes) if size == min(sizes))
    if min(sizes) == 0:
        return Outcome(Ending.WON, fewest)
    if position.must_draw or any(map(position.fits, (*position.hands, position.pile))):
        return None
    if position.style is Style.CHALLENGE:
        return Outcome(Ending.TIE)
    return Outcome(Ending.BLOCKED, fewest)


def reseat(position: Position, seats: Sequence[int | None]) -> Position | None:
    """A newcomer gets as many unused dominoes as the largest hand holds, if there are enough."""
    size, count = max(map(len, position.hands)), len(position.hands)
    given_up = (d for seat, hand in enumerate(position.hands) if seat not in seats for d in hand)
    unused = [*position.pile, *position.aside, *given_up]
    if len(unused) < size * seats.count(None):
        return None
    dealt, rest = _share_out(unused, [size * (seat is None) for seat in seats])
    hands = (
        new if seat is None else position.hands[seat]
        for seat, new in zip(seats, dealt, strict=True)
    )
    due = (seat for step in range(count) if (seat := (position.turn + step) % count) in seats)
    pile, aside = (rest, ()) if position.style is Style.CHALLENGE else ((), rest)
    return replace(
        position, hands=tuple(hands), pile=pile, aside=aside, turn=seats.index(next(due))
    )


def _scramble(position: Position) -> Position:
    random = chance(position.seed, "scramble", position.scrambles)
    dominoes = [domino for hand in (*position.hands, position.pile) for domino in hand]
    hands, pile = position.hands, position.pile
    while not any(map(position.fits, hands)):
        random.shuffle(dominoes)
        hands, pile = _share_out(dominoes, [len(hand) for hand in hands])
    return replace(position, hands=hands, pile=pile, scrambles=position.scrambles + 1)


def _with_hand(position: Position, hand: Hand) -> Position:
    hands, seat = position.hands, position.turn
    return replace(position, hands=(*hands[:seat], hand, *hands[seat + 1 :]))


def _pass_turn(position: Position) -> Position:
    return replace(position, turn=(position.turn + 1) % len(position.hands))
