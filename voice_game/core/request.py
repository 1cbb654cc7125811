"""What was asked for at start. Whatever is left out is asked aloud."""

from dataclasses import dataclass

from voice_game.core.players import Level, Player


@dataclass(frozen=True)
class Request:
    game: str | None = None
    players: tuple[Player, ...] = ()
    computers: int | None = None  # None: one joins a lone child.
    level: Level | None = None
    strength: Level | None = None  # None: the computers match the youngest level.
    options: frozenset[str] = frozenset()
    seed: int | None = None
    resume: bool = False
    asleep: bool = False
