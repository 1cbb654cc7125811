"""The simulation's measurements, each of which can run in a process of its own."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from statistics import median

from voice_game.app.voice import open_renderer
from voice_game.audio.samples import SPEAKER_RATE
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.games import on_the_rules
from voice_game.benchmarks.games.children import Sitting
from voice_game.benchmarks.games.kinds import (
    BASIC,
    CHALLENGE,
    KINDS,
    NAMES,
    RACE,
    SUPER_WOOF,
    TURNS,
    GameKind,
    Playroom,
)
from voice_game.core.game import Ending
from voice_game.core.players import Level
from voice_game.core.turn import Turn
from voice_game.games.cadomino.layout import CHAINS
from voice_game.speaking.renderer import Renderer
from voice_game.turn_taking.playback import Playback

_CARDS = 20_000
_LONGEST_SPEECH = 600 * SPEAKER_RATE
_TURN_CHANGES = frozenset({"play", "miss", "right", "wrong"})
_STALEMATE_TARGETS = {BASIC: 3.0, CHALLENGE: 5.0}
_SHORTCUT_MARGIN = 3.0
_CLEAR_LEAD = 55.0
_FAIR_SHARE = 45.0

_room = cache(Playroom)


def measurements(games: int) -> list[Callable[[], list[Figure]]]:
    return [
        *(partial(_whole_games, kind, games) for kind in KINDS),
        *(partial(_rules_of_thumb, level) for level in (Level.NORMAL, Level.HARD)),
        partial(_lost_words, TURNS, games // 2),
        *(partial(_lost_words, kind, games // 20) for kind in (BASIC, CHALLENGE, SUPER_WOOF)),
        *(partial(_strongest_and_weakest, kind, games) for kind in KINDS),
        *(partial(_child_and_computer, level, games // 10) for level in Level),
    ]


def _among_equals(kind: GameKind, players: int, games: int) -> list[on_the_rules.PlayedOut]:
    pieces, strengths = _room().content.pieces, [Level.NORMAL] * players
    return [on_the_rules.play(kind, pieces, strengths, seed) for seed in range(games)]


def _whole_games(kind: GameKind, games: int) -> list[Figure]:
    results = _among_equals(kind, 2, games)
    turns = median(result.turns for result in results)
    minutes = turns * _seconds_a_turn(kind, games // 200) / 60
    outright = Counter(result.outcome.winners for result in results)
    return [
        Figure(f"{kind.title}: median length", turns, "turns"),
        Figure(f"{kind.title}: median speech", minutes, "minutes"),
        Figure(f"{kind.title}: first seat wins", 100 * outright[0,] / games, "%"),
        Figure(f"{kind.title}: second seat wins", 100 * outright[1,] / games, "%"),
        *([] if kind.game == RACE.game else _stalemates(kind, results)),
    ]


def _stalemates(kind: GameKind, of_two: list[on_the_rules.PlayedOut]) -> list[Figure]:
    def figure(
        players: str, results: list[on_the_rules.PlayedOut], most: float | None = None
    ) -> Figure:
        share = 100 * sum(r.outcome.reason is not Ending.WON for r in results) / len(results)
        ending = "tied" if kind == CHALLENGE else "blocked"
        return Figure(f"{kind.title}: {ending}, {players} players", share, "%", at_most=most)

    if kind not in _STALEMATE_TARGETS:
        return [figure("2", of_two)]
    tables = {"2": of_two} | {str(n): _among_equals(kind, n, len(of_two)) for n in (3, 4)}
    everything = [result for results in tables.values() for result in results]
    return [
        *(figure(players, results) for players, results in tables.items()),
        figure("2 to 4", everything, _STALEMATE_TARGETS[kind]),
    ]


def _seconds_a_turn(kind: GameKind, games: int) -> float:
    renderer, seconds, turns = open_renderer(_room().settings), 0.0, 0
    for seed in range(games):
        sitting = _room().play(kind, seed)
        turns += sum(table.change in _TURN_CHANGES for table in sitting.tables)
        seconds += sum(spoken_seconds(turn, renderer) for turn in sitting.turns)
    return seconds / turns


def spoken_seconds(turn: Turn, renderer: Renderer) -> float:
    sounds = Playback(renderer, turn.speech, turn.delivery).read(_LONGEST_SPEECH)
    return sum(len(sound.samples) for sound in sounds) / SPEAKER_RATE


def _rules_of_thumb(level: Level) -> list[Figure]:
    best = max(on_the_rules.success_rates(_room().content.pieces, level, _CARDS).values())
    name, luck = f"Cadomino, {level}: best rule of thumb", 100 / CHAINS[level.rung]
    return [Figure(name, best, "%", at_most=luck + _SHORTCUT_MARGIN, baseline=luck)]


def _strongest_and_weakest(kind: GameKind, games: int) -> list[Figure]:
    share = on_the_rules.share_of_wins(kind, _room().content.pieces, Level.HARD, Level.EASY, games)
    name = f"{kind.title}: strongest computer beats weakest"
    return [Figure(name, share, "%", at_least=_CLEAR_LEAD, baseline=100 - share)]


def _child_and_computer(level: Level, games: int) -> list[Figure]:
    races = (_room().play(RACE, seed, NAMES[:1], level=level, computers=1) for seed in range(games))
    share = 100 * sum(credit(sitting, NAMES[0]) for sitting in races) / games
    name = f"{RACE.title}, {level}: child beats computer"
    return [Figure(name, share, "%", baseline=100 - share)]


def _lost_words(kind: GameKind, games: int) -> list[Figure]:
    child, equal = NAMES[:2]
    finished, hers, theirs = 0, 0.0, 0.0
    for game in range(games):
        seed, seat = divmod(game, 2)
        names = (equal, child) if seat else (child, equal)
        if (sitting := _room().play(kind, seed, names, lost={child: 0.5})).ending is not None:
            finished += 1
            hers += 100 * credit(sitting, child) / games
            theirs += 100 * credit(sitting, equal) / games
    title = f"{kind.title}, half her words lost"
    return [
        Figure(f"{title}: games finished", 100 * finished / games, "%", at_least=100),
        Figure(f"{title}: she wins", hers, "%", at_least=_FAIR_SHARE, baseline=theirs),
    ]


def credit(sitting: Sitting, name: str) -> float:
    """A shared win or a tie is half a win."""
    winners = sitting.ending.winners if sitting.ending else ()
    return float(winners == (name,)) if len(winners) == 1 else 0.5
