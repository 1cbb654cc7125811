"""How long a turn of Doggone and a card of Cadomino take to say."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from voice_game.app.voice import open_renderer
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.games.children import Sitting
from voice_game.benchmarks.games.figures import spoken_seconds
from voice_game.benchmarks.games.kinds import BASIC, NAMES, RACE, TURNS, GameKind, Playroom
from voice_game.core.players import Level
from voice_game.speaking.renderer import Renderer

_MOST_GROWTH = 1.15


class _Row(NamedTuple):
    title: str
    kind: GameKind
    level: Level
    computers: int
    before: float  # Seconds, when pieces had no sounds.


_ROWS = (
    _Row("Doggone turn, easy", BASIC, Level.EASY, 0, 6.80),
    _Row("Doggone turn, normal", BASIC, Level.NORMAL, 0, 7.59),
    _Row("Doggone turn, easy, with a robot", BASIC, Level.EASY, 1, 4.61),
    _Row("Doggone turn, normal, with a robot", BASIC, Level.NORMAL, 1, 4.89),
    _Row("Cadomino card, easy", TURNS, Level.EASY, 0, 29.03),
    _Row("Cadomino card, normal", RACE, Level.NORMAL, 0, 31.32),
    _Row("Cadomino card, easy, with a robot", TURNS, Level.EASY, 1, 27.77),
)


def figures(games: int) -> list[Figure]:
    room, found = Playroom(), []
    renderer = open_renderer(room.settings)
    for title, kind, level, computers, before in _ROWS:
        names = NAMES[: 2 - computers]
        played = (room.play(kind, s, names, level=level, computers=computers) for s in range(games))
        lengths = [[*_lengths(sitting, renderer, len(names) + computers)] for sitting in played]
        seconds = median(each for game in lengths for each in game)
        found.append(Figure(title, seconds, "s", at_most=before * _MOST_GROWTH, baseline=before))
    return found


def _lengths(sitting: Sitting, renderer: Renderer, players: int) -> Iterator[float]:
    """The mean of each round, since a child's turn and a robot's differ so much."""
    starts = [at for at, table in sitting.changes if table.change in ("card", "play")][::players]
    for start, end in pairwise(starts):
        yield sum(spoken_seconds(turn, renderer) for turn in sitting.turns[start:end]) / players
