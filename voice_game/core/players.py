"""Who is playing."""

from dataclasses import dataclass
from enum import StrEnum

from voice_game.core.turn import PLAYER_CUES, Cue

MAX_PLAYERS = len(PLAYER_CUES)
_OLDEST_ON_EASY = 5
_OLDEST_ON_NORMAL = 8


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @classmethod
    def for_age(cls, age: int) -> "Level":
        if age <= _OLDEST_ON_EASY:
            return cls.EASY
        return cls.NORMAL if age <= _OLDEST_ON_NORMAL else cls.HARD

    @property
    def rank(self) -> int:
        return list(Level).index(self)

    def shifted(self, steps: int) -> "Level":
        levels = list(Level)
        return levels[min(max(self.rank + steps, 0), len(levels) - 1)]


@dataclass(frozen=True)
class Player:
    name: str
    level: Level = Level.NORMAL  # For a computer player, its strength.
    sound: Cue | None = None
    sounds_like: tuple[str, ...] = ()
    picks_by_sound: bool = False
    computer: bool = False
