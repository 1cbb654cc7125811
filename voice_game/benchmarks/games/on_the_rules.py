"""Play on the rules alone: games among computers, and rules of thumb for Cadomino."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from voice_game.benchmarks.games.kinds import RACE, GameKind
from voice_game.core.game import Outcome, Pieces, Setup
from voice_game.core.players import Level, computer_player, person
from voice_game.games.cadomino import computer as finder
from voice_game.games.cadomino import rules
from voice_game.games.cadomino import rules as cadomino
from voice_game.games.doggone import computer as matcher
from voice_game.games.doggone import rules as doggone

_CARDS_A_TABLE = 20


@dataclass(frozen=True)
class PlayedOut:
    outcome: Outcome
    turns: int


def play(kind: GameKind, pieces: Pieces, strengths: Sequence[Level], seed: int) -> PlayedOut:
    players = tuple(computer_player(str(n), str(n), level) for n, level in enumerate(strengths))
    setup = Setup(kind.game, players, seed, frozenset(kind.options))
    if kind.game == RACE.game:
        return _cadomino(setup, pieces, race=kind == RACE)
    return _doggone(setup, pieces)


def share_of_wins(kind: GameKind, pieces: Pieces, strong: Level, weak: Level, games: int) -> float:
    """The percentage that `strong` wins, from each seat in turn. A tie counts as half."""
    wins = 0.0
    for game in range(games):
        seed, seat = divmod(game, 2)
        winners = play(
            kind, pieces, (weak, strong) if seat else (strong, weak), seed
        ).outcome.winners
        wins += winners == (seat,) if len(winners) == 1 else 0.5
    return 100 * wins / games


def _cadomino(setup: Setup, pieces: Pieces, *, race: bool) -> PlayedOut:
    position = cadomino.set_out(setup, pieces)
    while not (outcome := cadomino.outcome(position)):
        position = cadomino.turn_up(position, Level.NORMAL.rung, None if race else position.turn)
        guess = finder.next_guess(position, dict(enumerate(setup.players)))
        position = cadomino.call(position, guess.seat, guess.animal)
    return PlayedOut(outcome, position.turned_up)


def _doggone(setup: Setup, pieces: Pieces) -> PlayedOut:
    position, turns = doggone.deal(setup, pieces), 0
    while not (outcome := doggone.outcome(position)):
        if step := doggone.forced_step(position):
            position, turns = step.position, turns + (step.change == "miss")
        else:
            move = matcher.next_move(position, setup.players[position.turn])
            position, turns = doggone.play(position, move), turns + 1
    return PlayedOut(outcome, turns)


def success_rates(pieces: Pieces, level: Level, cards: int) -> dict[str, float]:
    """The percentage of cards on which each rule of thumb gives the answer."""
    hits: Counter[str] = Counter()
    tables = cards // _CARDS_A_TABLE
    for seed in range(tables):
        position = rules.set_out(Setup("cadomino", (person("Mia"),), seed), pieces)
        for _ in range(_CARDS_A_TABLE):
            position = rules.turn_up(position, level.rung, None)
            answer = position.current.chain[-1]
            hits.update({rule: name == answer for rule, name in _guesses(position).items()})
    return {rule: 100 * count / (tables * _CARDS_A_TABLE) for rule, count in hits.items()}


def _guesses(position: rules.Position) -> dict[str, str]:
    reading, coloured = position.current.reading, position.coloured
    start_at = next(i for i, pair in enumerate(reading) if position.current.card.animal in pair)
    return {
        **{f"coloured animal {place}": name for place, name in enumerate(coloured, 1)},
        "first animal named": reading[0][0],
        "last animal named": reading[-1][1],
        "coloured animal in the start's place": coloured[start_at % len(coloured)],
    }
