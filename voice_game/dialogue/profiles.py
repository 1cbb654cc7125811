"""What outlasts the program. These fields are the save format, so add to them with defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.core.game import Match
from voice_game.core.players import Level


@dataclass(frozen=True)
class ChosenLevel:
    level: Level
    instead_of: Level  # The choice lapses when a parent changes this in the settings.


@dataclass(frozen=True)
class Family:
    last_players: tuple[str, ...] = ()
    levels: Mapping[str, ChosenLevel] = field(default_factory=dict)
    taught: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Variants, by player.
    speed_steps: int = 0  # Counted from the settings, so that a parent's change still tells.
    volume_steps: int = 0


@dataclass
class Counters:
    """Saved with a match, so that a resumed game is worded as the unbroken one would be."""

    wordings: dict[str, int] = field(default_factory=dict)  # The last one used, by line.
    help_from: int = 0  # Where help goes on in its list of offers.
    picks: int = 0  # How often picking by sound has begun.

    def copy(self) -> "Counters":
        return replace(self, wordings=dict(self.wordings))


@dataclass(frozen=True)
class Snapshot:
    family: Family = field(default_factory=Family)
    match: Match[Any, Any] | None = None
    state: str | None = field(default=None, compare=False)  # The game's open question.
    counters: Counters = field(default_factory=Counters, compare=False)
