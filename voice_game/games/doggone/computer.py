"""Computer players. Hands are spoken aloud, so they know those, but never the pile's order."""

from dataclasses import replace

from voice_game.core.match import chance
from voice_game.core.players import Level
from voice_game.games.doggone.board import DOGHOUSE_DOMINO
from voice_game.games.doggone.rules import Hand, Move, Position, Style, legal_moves, play
from voice_game.games.doggone.wishes import distinct

_STUCK = 10  # A missed turn outweighs any number of merely good dominoes.
_GENTLENESS = 0.7  # How often the weakest player takes its worst move.


def _freedom(position: Position, hand: Hand) -> float:
    fitting = sum(position.fits((domino,)) for domino in hand)
    return fitting / len(hand) if fitting else -_STUCK


def _worth(position: Position, move: Move) -> float:
    """Good moves leave this player free and the next one stuck."""
    seat = position.turn
    after = play(replace(position, pile=()), move)
    hand = after.hands[seat]
    if not hand:
        return float("inf")
    rival = after.hands[(seat + 1) % len(after.hands)]
    variety = len({half for domino in hand for half in domino}) / len(position.halves)
    worth = _freedom(after, hand) / 2 + variety - _freedom(after, rival)
    if move.domino != DOGHOUSE_DOMINO:
        return worth
    goes_again = after.turn == seat
    # In the Challenge, a doghouse shrinks the hand for good, and most of all with no draw after.
    if position.style is Style.CHALLENGE:
        return 2 * _STUCK if goes_again else 3 * _STUCK
    return worth + 2 * _STUCK if goes_again else -2 * _STUCK


def choose(position: Position, moves: list[Move], strength: Level) -> Move:
    laid = sum(len(row.dominoes) for row in position.board)
    random = chance(position.seed, "computer", laid)
    if strength is Level.HARD:
        return max(moves, key=lambda move: _worth(position, move))
    if strength is Level.EASY and random.random() < _GENTLENESS:
        return min(moves, key=lambda move: _worth(position, move))
    return random.choice(moves)


def next_move(position: Position, strength: Level) -> Move:
    return choose(position, distinct(legal_moves(position)), strength)
