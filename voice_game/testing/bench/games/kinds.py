"""The kinds of game that are simulated, and how each is set going."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from voice_game.core.players import Level
from voice_game.runtime.assembly import Content, load_content
from voice_game.runtime.requests import make_request
from voice_game.runtime.settings import Settings, default_settings
from voice_game.testing.bench.games.children import Child, play_out
from voice_game.testing.bench.games.sitting import Sitting

NAMES = ("Mia", "Leo", "Ava", "Sam", "Zoe", "Max")


@dataclass(frozen=True)
class Kind:
    title: str
    game: str
    options: tuple[str, ...] = ()


RACE = Kind("Cadomino race", "cadomino", ("race",))
TURNS = Kind("Cadomino in turns", "cadomino", ("turns",))
BASIC = Kind("Doggone", "doggone")
LONG = Kind("Doggone with all 36", "doggone", ("all-dominoes",))
CHALLENGE = Kind("Challenge", "doggone-challenge")
SUPER_WOOF = Kind("Super Woof", "super-woof")
KINDS = (RACE, TURNS, BASIC, LONG, CHALLENGE, SUPER_WOOF)


@dataclass
class Playroom:
    settings: Settings = field(default_factory=default_settings)

    def __post_init__(self) -> None:
        self.content: Content = load_content(self.settings)

    def seat(
        self,
        kind: Kind,
        seed: int,
        names: Sequence[str] = NAMES[:2],
        *,
        level: Level = Level.NORMAL,
        computers: int = 0,
    ) -> Sitting:
        request = make_request(
            self.content,
            self.settings,
            game=kind.game,
            names=names,
            computers=computers,
            level=level,
            options=kind.options,
            seed=seed,
        )
        return Sitting(self.content, self.settings, request)

    def play(
        self,
        kind: Kind,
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
