"""The kinds of game that are simulated, and how each is set going."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from voice_game.app.plugins import load_content
from voice_game.benchmarks.games.children import Child, Sitting, play_out
from voice_game.core.players import Level
from voice_game.core.request import Request
from voice_game.dialogue.content import Content
from voice_game.settings.loading import default_settings
from voice_game.settings.schema import Settings

NAMES = ("Mia", "Leo", "Ava", "Sam", "Zoe", "Max")


@dataclass(frozen=True)
class GameKind:
    title: str
    game: str
    options: tuple[str, ...] = ()


RACE = GameKind("Cadomino race", "cadomino", ("race",))
TURNS = GameKind("Cadomino in turns", "cadomino", ("turns",))
BASIC = GameKind("Doggone", "doggone")
LONG = GameKind("Doggone with all 36", "doggone", ("all-dominoes",))
CHALLENGE = GameKind("Challenge", "doggone-challenge")
SUPER_WOOF = GameKind("Super Woof", "super-woof")
KINDS = (RACE, TURNS, BASIC, LONG, CHALLENGE, SUPER_WOOF)


@dataclass
class Playroom:
    settings: Settings = field(default_factory=default_settings)

    def __post_init__(self) -> None:
        self.content: Content = load_content(self.settings)

    def seat(
        self,
        kind: GameKind,
        seed: int,
        names: Sequence[str] = NAMES[:2],
        *,
        level: Level = Level.NORMAL,
        computers: int = 0,
    ) -> Sitting:
        request = Request(kind.game, tuple(names), computers, level, frozenset(kind.options), seed)
        return Sitting(self.content, self.settings, request)

    def play(
        self,
        kind: GameKind,
        seed: int,
        names: Sequence[str] = NAMES[:2],
        *,
        level: Level = Level.NORMAL,
        computers: int = 0,
        lost: Mapping[str, float] | None = None,
    ) -> Sitting:
        """A whole game. `lost` gives the share of a child's utterances that are not understood."""
        children = [
            Child(name, seat, seed, lost=(lost or {}).get(name, 0))
            for seat, name in enumerate(names)
        ]
        return play_out(self.seat(kind, seed, names, level=level, computers=computers), children)
