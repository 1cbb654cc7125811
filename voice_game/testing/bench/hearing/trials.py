"""What is played to a listener, and what each clip was meant to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from voice_game.core.events import Slots
from voice_game.core.pieces import Pieces
from voice_game.devices.audio_files import Samples
from voice_game.testing.room import Room
from voice_game.testing.signals import silence
from voice_game.testing.voices import synthetic_voice

_BEFORE, _AFTER = 0.6, 1.8  # Seconds of the room alone.
_PAUSE = 1.2


@dataclass(frozen=True)
class Command:
    moment: str
    text: str  # "..." is a pause for thought.
    intent: str | None
    slots: Slots = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    command: Command
    samples: Samples


def padded(samples: Samples) -> Samples:
    return np.concatenate((silence(_BEFORE), samples, silence(_AFTER)))


def speak(text: str, voice: str) -> Samples:
    first, *rest = (synthetic_voice(voice).say(part) for part in text.split("..."))
    return np.concatenate([first, *(clip for part in rest for clip in (silence(_PAUSE), part))])


def in_room(commands: Sequence[Command], voices: Sequence[str], room: Room) -> Iterator[Trial]:
    """Every command in every voice, each over a different stretch of the room's background."""
    for row, command in enumerate(commands):
        for column, voice in enumerate(voices):
            clip = padded(speak(command.text, voice))
            yield Trial(command, room.hear(clip, take=row * len(voices) + column))


def calls(pieces: Pieces, pause: str = ",") -> list[Command]:
    return [
        Command("cadomino", f"Found it{pause} {animal.name}!", "found", {"animal": animal.name})
        for animal in pieces["animals"]
    ]


def plays(pieces: Pieces, pause: str = "") -> list[Command]:
    return [
        Command("doggone", f"Play {dog}{pause} and {other}.", "play", {"dog": dog, "other": other})
        for dog, other in permutations((piece.name for piece in pieces["dogs"]), 2)
    ]


def paused(pieces: Pieces) -> list[Command]:
    return [*calls(pieces, "...")[:6], *plays(pieces, "...")[::2]]


def bones(pieces: Pieces) -> list[Command]:
    names = [piece.name for piece in pieces["bones"]]
    return [
        Command("super-woof", f"Play {bone} and {other}.", "play", {"dog": bone, "other": other})
        for bone, other in zip(names, [*names[1:], names[0]], strict=True)
    ]
