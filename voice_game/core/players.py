"""Who is playing."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum

from voice_game.core.ladder import Climb
from voice_game.core.speech import Line, Value
from voice_game.core.turn import PLAYER_CUES, Cue

MAX_PLAYERS = len(PLAYER_CUES)
PERSON = "person"
OWN_LINES = "computer"  # Where the computers' lines are filed.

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

    @classmethod
    def of_rung(cls, rung: int) -> "Level":
        return (cls.EASY, cls.EASY, cls.NORMAL, cls.NORMAL, cls.HARD)[rung - 1]

    @property
    def rung(self) -> int:
        """Where a player stays who is held at this level."""
        return (1, 4, 5)[self.rank]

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
    climb: Climb | None = None  # For a child whose rung is free to move.
    pace: int | None = None  # For a computer that keeps pace, in place of its level.

    @property
    def rung(self) -> int:
        return self.climb.rung if self.climb else self.level.rung

    def on(self, climb: Climb) -> "Player":
        return replace(self, climb=climb, level=Level.of_rung(climb.rung))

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


def own_line(robot: Player, kind: str, **values: Value) -> Line:
    """One of a computer player's own sayings, in its voice. None is said twice in a game."""
    return Line(f"{OWN_LINES}.{robot.controller}.{kind}", **values).by(robot.controller)


def mood(player: Player, *, pleased: bool) -> Line:
    """What a computer player says when things go well for it, or badly."""
    return own_line(player, "pleased" if pleased else "sorry")
