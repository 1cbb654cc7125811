"""Cadomino's rules. A card is known by its start animal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_game.core.game import Ending, Outcome, Pieces, Setup, chance
from voice_game.games.cadomino.layout import Card, Domino, Layout, follow

CARDS_TO_WIN = 4


class IllegalCallError(ValueError):
    pass


@dataclass(frozen=True)
class Round:
    card: Card
    rung: int
    reading: tuple[Domino, ...]
    seat: int | None  # Whose card it is; None in a race.
    open: bool = True  # Once closed, the card has been won or discarded.

    @property
    def chain(self) -> list[str]:
        return follow(self.card.animal, self.reading)


@dataclass(frozen=True)
class Position:
    seed: int
    layout: Layout
    deck: tuple[str, ...]
    discards: tuple[str, ...]
    won: tuple[tuple[str, ...], ...]  # By seat.
    turn: int  # Who is due, when playing in turns.
    round: Round | None = None
    turned_up: int = 0
    given_back: tuple[tuple[int, str], ...] = ()  # Each seat and card that a wrong call has cost.

    @property
    def current(self) -> Round:
        if self.round is None:
            raise LookupError("no card has been turned up")
        return self.round

    @property
    def card_is_open(self) -> bool:
        return self.round is not None and self.round.open

    def presents(self, seat: int) -> tuple[str, ...]:
        return tuple(self.layout.card(card).present for card in self.won[seat])

    def ever_won(self, seat: int) -> tuple[str, ...]:
        cards = (*(card for its, card in self.given_back if its == seat), *self.won[seat])
        return tuple(dict.fromkeys(self.layout.card(card).present for card in cards))

    @property
    def coloured(self) -> list[str]:
        """The animals that are read out with the card's colour, in spoken order."""
        animals, colour = self.layout.animals, self.current.card.colour
        return [a for domino in self.current.reading for a in domino if animals[a].colour == colour]


def set_out(setup: Setup, pieces: Pieces) -> Position:
    random = chance(setup.seed, "layout")
    layout = Layout.shuffled(pieces, random)
    deck = random.sample(list(layout.animals), len(layout.animals))
    return Position(setup.seed, layout, tuple(deck), (), ((),) * len(setup.players), setup.first)


def discard_open_card(position: Position) -> Position:
    if not position.card_is_open:
        return position
    discards = (*position.discards, position.current.card.animal)
    return replace(position, discards=discards, round=replace(position.current, open=False))


def pass_turn(position: Position) -> Position:
    return replace(discard_open_card(position), turn=(position.turn + 1) % len(position.won))


def turn_up(position: Position, rung: int, seat: int | None) -> Position:
    """For that seat, or with None for a race."""
    position = discard_open_card(position)
    random = chance(position.seed, "card", position.turned_up)
    deck, discards = position.deck, position.discards
    if not deck:
        deck, discards = tuple(random.sample(discards, len(discards))), ()
        if deck[0] == position.current.card.animal:  # Its answer has only just been told.
            deck = (*deck[1:], deck[0])
    reading = position.layout.reading(deck[0], rung, random)
    return replace(
        position,
        deck=deck[1:],
        discards=discards,
        round=Round(position.layout.card(deck[0]), rung, reading, seat),
        turned_up=position.turned_up + 1,
    )


def legal_calls(position: Position) -> list[tuple[int, str]]:
    """Every seat and animal that may be called, right or wrong."""
    if not position.card_is_open:
        return []
    seat = position.current.seat
    seats = range(len(position.won)) if seat is None else (seat,)
    return [(caller, animal) for caller in seats for animal in position.layout.animals]


def is_right(position: Position, animal: str) -> bool:
    return position.layout.animals[animal].present == position.current.card.present


def call(position: Position, seat: int, animal: str, *, excused: bool = False) -> Position:
    if (seat, animal) not in legal_calls(position):
        raise IllegalCallError(f"seat {seat} cannot call {animal}")
    card, held, discards = position.current.card.animal, position.won[seat], position.discards
    if is_right(position, animal):
        held = (*held, card)
    elif excused:
        discards = (*discards, card)
    else:
        held, discards = held[:-1], (*discards, card, *held[-1:])
    return replace(
        position,
        won=(*position.won[:seat], held, *position.won[seat + 1 :]),
        given_back=(*position.given_back, *((seat, c) for c in position.won[seat][len(held) :])),
        discards=discards,
        turn=(seat + 1) % len(position.won),
        round=replace(position.current, open=False),
    )


def take_back(position: Position, earlier: Position) -> Position:
    """The earlier score, but today's deck: cards whose answers were told do not come again."""
    held = {card for cards in earlier.won for card in cards}
    deck = tuple(card for card in position.deck if card not in held)
    discards = tuple(c for c in position.layout.animals if c not in held and c not in deck)
    closed = replace(position.current, open=False)
    scored = replace(position, won=earlier.won, given_back=earlier.given_back, turn=earlier.turn)
    return replace(scored, deck=deck, discards=discards, round=closed)


def reseat(position: Position, seats: Sequence[int | None]) -> Position:
    """A newcomer has no cards, and a leaver's are discarded, with the open one if it was hers."""
    if position.round and position.round.seat not in (None, *seats):
        position = discard_open_card(position)
    lost = (card for seat, cards in enumerate(position.won) if seat not in seats for card in cards)
    count, current = len(position.won), position.round
    due = (seat for step in range(count) if (seat := (position.turn + step) % count) in seats)
    if current and current.seat is not None:
        current = replace(
            current, seat=seats.index(current.seat) if current.seat in seats else None
        )
    return replace(
        position,
        won=tuple(() if seat is None else position.won[seat] for seat in seats),
        given_back=tuple((seats.index(s), card) for s, card in position.given_back if s in seats),
        discards=(*position.discards, *lost),
        turn=seats.index(next(due)),
        round=current,
    )


def outcome(position: Position) -> Outcome | None:
    winners = tuple(seat for seat, cards in enumerate(position.won) if len(cards) >= CARDS_TO_WIN)
    return Outcome(Ending.WON, winners) if winners else None
