"""Rules of thumb that a Cadomino player might use in place of following the chain."""

from collections import Counter

from voice_game.core.match import Setup
from voice_game.core.pieces import Pieces
from voice_game.core.players import Level, Player
from voice_game.games.cadomino import rules

_CARDS_A_TABLE = 20


def success_rates(pieces: Pieces, level: Level, cards: int) -> dict[str, float]:
    """The percentage of cards on which each rule of thumb gives the answer."""
    hits: Counter[str] = Counter()
    tables = cards // _CARDS_A_TABLE
    for seed in range(tables):
        position = rules.set_out(Setup("cadomino", (Player("Mia"),), seed), pieces)
        for _ in range(_CARDS_A_TABLE):
            position = rules.turn_up(position, level, race=True)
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
