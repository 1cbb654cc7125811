"""What is played to a listener, what each clip was meant to do, and what became of it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, permutations
from pathlib import Path

import numpy as np

from voice_game.audio.samples import Samples, silence
from voice_game.benchmarks.hearing.contenders import Contender
from voice_game.core.events import Command, Miss, Remark, Slots, Unsure
from voice_game.core.game import Pieces
from voice_game.core.reports import Heard
from voice_game.core.turn import IntentFilter
from voice_game.settings.tables import read_table
from voice_game.simulation.room import Room
from voice_game.simulation.talkers import speak

_BEFORE, _AFTER = 0.6, 1.8  # Seconds of the room alone.
_PAUSE = "(pause 1.2)"
_LOOK_ALIKES = Path(__file__).with_name("look-alikes.tsv")


@dataclass(frozen=True)
class Phrase:
    moment: str
    text: str
    intent: str | None
    slots: Slots = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    command: Phrase
    samples: Samples


def padded(samples: Samples) -> Samples:
    return np.concatenate((silence(_BEFORE), samples, silence(_AFTER)))


def in_room(commands: Sequence[Phrase], voices: Sequence[str], room: Room) -> Iterator[Trial]:
    """Every command in every voice, each over a different stretch of the room's background."""
    for row, command in enumerate(commands):
        for column, voice in enumerate(voices):
            clip = padded(speak(command.text, voice))
            yield Trial(command, room.hear(clip, take=row * len(voices) + column))


def in_turn(commands: Sequence[Phrase], voices: Sequence[str], room: Room) -> Iterator[Trial]:
    """Each command once, with the voices taking turns."""
    for take, (command, voice) in enumerate(zip(commands, cycle(voices))):
        yield Trial(command, room.hear(padded(speak(command.text, voice)), take=take))


def across(room: Room, trials: Sequence[Trial], takes: int = 1) -> list[Trial]:
    repeated = enumerate([*trials] * takes)
    return [Trial(each.command, room.hear(each.samples, take=take)) for take, each in repeated]


def look_alikes() -> list[Phrase]:
    """None is an answer at its moment."""
    rows = read_table(_LOOK_ALIKES, ("moment", "says"))
    return [Phrase(row["moment"], row["says"], None) for row in rows]


def calls(pieces: Pieces, pause: str = ",") -> list[Phrase]:
    return [
        Phrase("cadomino", f"Found it{pause} {animal.name}!", "found", {"animal": animal.name})
        for animal in pieces["animals"]
    ]


def plays(pieces: Pieces, pause: str = "") -> list[Phrase]:
    return [
        Phrase("doggone", f"Play {dog}{pause} and {other}.", "play", {"dog": dog, "other": other})
        for dog, other in permutations((piece.name for piece in pieces["dogs"]), 2)
    ]


def paused(pieces: Pieces) -> list[Phrase]:
    return [*calls(pieces, _PAUSE)[:6], *plays(pieces, _PAUSE)[::2]]


def bones(pieces: Pieces) -> list[Phrase]:
    names = [piece.name for piece in pieces["bones"]]
    return [
        Phrase("super-woof", f"Play {bone} and {other}.", "play", {"dog": bone, "other": other})
        for bone, other in zip(names, [*names[1:], names[0]], strict=True)
    ]


@dataclass(frozen=True)
class TrialResult:
    command: Phrase
    heard: Heard | None  # The last command heard, which is the one that stands.

    @property
    def right(self) -> bool:
        meant = (self.command.intent, self.command.slots)
        return self.heard is not None and (self.heard.intent, self.heard.slots) == meant

    @property
    def acted(self) -> bool:
        return self.heard is not None and self.heard.sure


class Tally:
    """Shares are in percent. `right` counts a correct check, and `right_at_once` does not."""

    def __init__(self, contender: Contender, trials: Iterable[Trial]) -> None:
        self.outcomes = []
        for trial in trials:
            commands = [
                heard for heard in contender(trial.command.moment, [trial.samples]) if heard.intent
            ]
            self.outcomes.append(TrialResult(trial.command, commands[-1] if commands else None))
        self.right = self._share(o.right for o in self.outcomes)
        self.right_at_once = self._share(o.right and o.acted for o in self.outcomes)
        self.wrong = self._share(o.acted and not o.right for o in self.outcomes)
        self.checked = self._share(o.heard is not None and not o.acted for o in self.outcomes)

    def confusions(self) -> Counter[tuple[str | int, str | int]]:
        """How often each name was taken for each other, with or without a check."""
        return Counter(
            (said, outcome.heard.slots[slot])
            for outcome in self.outcomes
            for slot, said in outcome.command.slots.items()
            if outcome.heard and outcome.heard.slots.get(slot, said) != said
        )

    def _share(self, counted: Iterable[bool]) -> float:
        return 100 * sum(counted) / len(self.outcomes) if self.outcomes else math.nan


class FalseAlarms:
    """Rates are an hour. A command may be as harmless as "repeat"; a move answers the question."""

    def __init__(self, heard: Iterable[tuple[Heard, IntentFilter]], hours: float) -> None:
        events = [(each.to_event(), listened_for.expected) for each, listened_for in heard]
        moves = [e.intent in expected for e, expected in events if isinstance(e, Command)]
        self.moves = sum(moves) / hours
        self.commands = len(moves) / hours
        self.checks = sum(isinstance(each, Unsure) for each, _ in events) / hours
        self.other_replies = sum(isinstance(each, Miss | Remark) for each, _ in events) / hours
