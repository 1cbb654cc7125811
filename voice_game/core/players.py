"""Who is playing."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from voice_game.core.speech import Line
from voice_game.core.turn import PLAYER_CUES, Cue

MAX_PLAYERS = len(PLAYER_CUES)
PERSON = "person"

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
    id: str  # A person's is the key to her profile, and stays when her name changes.
    name: str
    level: Level = Level.NORMAL  # For a computer player, its strength.
    sound: Cue | None = None
    sounds_like: tuple[str, ...] = ()
    picks_by_sound: bool = False
    controller: str = PERSON  # Who makes this seat's moves: a person, or the id of a computer.
    say_as: str | None = None  # What the voice says in place of the name.
    set_level: Level | None = None  # What the settings give, kept so that a change there shows.

    @property
    def forms(self) -> tuple[str, ...]:
        """The ways to say this player's name."""
        return (self.name, *self.sounds_like, *([self.say_as] if self.say_as else []))

    @property
    def computer(self) -> bool:
        return self.controller != PERSON


def new_id(name: str) -> str:
    """From the name, so that two running copies which meet the same child agree on who she is."""
    return hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:12]


def person(name: str, level: Level = Level.NORMAL) -> Player:
    return Player(new_id(name), name, level)


def computer_player(controller: str, name: str, strength: Level) -> Player:
    return Player(f"computer-{controller}", name, strength, controller=controller)


def mood(player: Player, *, pleased: bool) -> Line:
    """What a computer player does when things go well for it, or badly."""
    return Line(f"computer.{player.controller}.{'pleased' if pleased else 'sorry'}")
