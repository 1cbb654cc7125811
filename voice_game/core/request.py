"""What was asked for at start. Whatever is left out is asked aloud."""

from dataclasses import dataclass

from voice_game.core.players import Level, Player


@dataclass(frozen=True)
class Request:
    game: str | None = None
    players: tuple[Player, ...] = ()
    household: tuple[Player, ...] = ()  # Named in the settings, and offered in the spoken set-up.
    ageless: frozenset[str] = frozenset()  # Those of them who have neither an age nor a level.
    computers: int | None = None  # None: one joins a lone child.
    level: Level | None = None
    strength: Level | None = None  # None: the computers match the youngest level.
    options: frozenset[str] = frozenset()
    seed: int | None = None
    resume: bool = False
    asleep: bool = False

    @property
    def household_names(self) -> frozenset[str]:
        return frozenset(player.name for player in self.household)
