"""Games among computer players. The dialogue always seats a child, so these use the rules alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.core.match import Outcome, Setup
from voice_game.core.pieces import Pieces
from voice_game.core.players import Level, Player
from voice_game.games.cadomino import computer as finder
from voice_game.games.cadomino import rules as cadomino
from voice_game.games.doggone import computer as matcher
from voice_game.games.doggone import rules as doggone
from voice_game.testing.bench.games.kinds import RACE, Kind


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    turns: int


def play(kind: Kind, pieces: Pieces, strengths: Sequence[Level], seed: int) -> Result:
    players = tuple(Player(str(n), level, computer=True) for n, level in enumerate(strengths))
    setup = Setup(kind.game, players, seed, frozenset(kind.options))
    if kind.game == RACE.game:
        return _cadomino(setup, pieces, race=kind == RACE)
    return _doggone(setup, pieces)


def share_of_wins(kind: Kind, pieces: Pieces, strong: Level, weak: Level, games: int) -> float:
    """The percentage that `strong` wins, from each seat in turn. A tie counts as half."""
    wins = 0.0
    for game in range(games):
        seed, seat = divmod(game, 2)
        winners = play(
            kind, pieces, (weak, strong) if seat else (strong, weak), seed
        ).outcome.winners
        wins += winners == (seat,) if len(winners) == 1 else 0.5
    return 100 * wins / games


def _cadomino(setup: Setup, pieces: Pieces, *, race: bool) -> Result:
    position = cadomino.set_out(setup, pieces)
    while not (outcome := cadomino.outcome(position)):
        position = cadomino.turn_up(position, Level.NORMAL, race=race)
        guess = finder.next_guess(position, setup)
        position = cadomino.call(position, guess.seat, guess.animal)
    return Result(outcome, position.turned_up)


def _doggone(setup: Setup, pieces: Pieces) -> Result:
    position, turns = doggone.deal(setup, pieces), 0
    while not (outcome := doggone.outcome(position)):
        if step := doggone.forced_step(position):
            position, turns = step.position, turns + (step.change == "miss")
        else:
            move = matcher.next_move(position, setup.players[position.turn].level)
            position, turns = doggone.play(position, move), turns + 1
    return Result(outcome, turns)
