"""Computer players. Hands are spoken aloud, so they know those, but never the pile's order."""

from dataclasses import replace

from voice_game.core.game import chance
from voice_game.core.ladder import FASTEST_PACE
from voice_game.core.players import Level, Player
from voice_game.games.doggone.board import DOGHOUSE_DOMINO
from voice_game.games.doggone.rules import Hand, Move, Position, Style, legal_moves, play
from voice_game.games.doggone.wishes import distinct

_STUCK = 10  # A missed turn outweighs any number of merely good dominoes.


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
    if position.style is Style.CHALLENGE:
        # It takes two doghouses to win. Until the second comes, the first saves a missed turn.
        is_time = len(hand) == 1 or DOGHOUSE_DOMINO in hand or not position.pile
    else:
        is_time = after.turn == seat
    return worth + (3 * _STUCK if is_time else -3 * _STUCK)


def choose(position: Position, moves: list[Move], strength: Level) -> Move:
    if len(moves) == 1:
        return moves[0]
    if strength is Level.NORMAL:
        laid = sum(len(row.dominoes) for row in position.board)
        return chance(position.seed, "computer", laid).choice(moves)
    pick = max if strength is Level.HARD else min
    return pick(moves, key=lambda move: _worth(position, move))


def next_move(position: Position, player: Player) -> Move:
    return choose(position, distinct(legal_moves(position)), _strength(position, player))


def _strength(position: Position, player: Player) -> Level:
    """One that keeps pace makes its best move more often as its pace rises, and else its worst."""
    if player.pace is None:
        return player.level
    luck = chance(position.seed, "pace", sum(len(row.dominoes) for row in position.board)).random()
    return Level.HARD if luck < player.pace / FASTEST_PACE else Level.EASY
