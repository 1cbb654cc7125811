"""The events that come in: everything that can happen to a conversation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeGuard

from voice_game.core.learnt import Example

Slots = Mapping[str, str | int]


@dataclass(frozen=True)
class Understood:
    """An utterance, spoken or typed, that fits an intent."""

    text: str
    intent: str
    slots: Slots = field(default_factory=dict)
    loose: bool = False  # It fits no template: the meaning is a reading of her own words.
    example: Example | None = field(default=None, compare=False, repr=False)  # If one was wanted.
    # She had only paused: this is all that she said, and replaces the last one that was understood.
    amends: bool = field(default=False, compare=False, repr=False)


class Command(Understood):
    """Clear enough to act on."""


class Unsure(Understood):
    """To be checked first: "Did you say ...?"."""


@dataclass(frozen=True)
class Miss:
    """Meant for the speaker, but not understood: "Once more?". A mere sound has no text."""

    text: str = ""
    amends: bool = field(default=False, compare=False, repr=False)  # As for a command.


@dataclass(frozen=True)
class Talk:
    """Meant for somebody else."""

    text: str = ""
    # Or perhaps not: it was a lone word, straight after the question, and as loud as a player's.
    like_a_reply: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Remark:
    """Clear words for the speaker, to which it has no answer. Saying them again would not help."""

    text: str = ""


Recognition = Command | Unsure | Miss | Talk | Remark


@dataclass(frozen=True)
class Clap:
    """A deliberate sharp sound in answer to a question."""


@dataclass(frozen=True)
class Noise:
    """While picking by sound: one that may be the room's, and not hers."""

    text: str = ""
    busy: bool = False  # The room is so full of them that asking for another would prove nothing.


class Flaw(StrEnum):
    FAINT = "faint"
    NOISE = "noise"
    LONG = "long"
    UNLIKE = "unlike"  # It is not like any other saying of this word.
    ALIKE = "alike"  # It is too like another word.


@dataclass(frozen=True)
class Attempt:
    """In a lesson: she has said the word back."""

    examples: tuple[Example, ...] = ()  # Those so far that it agrees with, and last its own.
    flaw: Flaw | None = None
    like: str = ""  # That other word.
    guess: Slots = field(default_factory=dict)  # What the recogniser made of it.


Audible = Recognition | Clap | Noise | Attempt


@dataclass(frozen=True)
class Button:
    """The big button, or any key."""


@dataclass(frozen=True)
class SpeechEnded:
    """The turn's speech has been played to its end."""


@dataclass(frozen=True)
class TimeUp:
    """The turn's wait has passed."""


class Notice(StrEnum):
    """Something that a grown-up should know, said in plain words."""

    MICROPHONE_LOST = "microphone_lost"
    NOT_A_SOUND = "not_a_sound"
    CANNOT_SAVE = "cannot_save"
    SAVE_DAMAGED = "save_damaged"
    VOICE_DAMAGED = "voice_damaged"
    SAVE_TOO_NEW = "save_too_new"
    GAME_UNAVAILABLE = "game_unavailable"
    GAME_BROKEN = "game_broken"
    SETTINGS_BROKEN = "settings_broken"
    STAND_IN_RECOGNISER = "stand_in_recogniser"
    RECORDING = "recording"


@dataclass(frozen=True)
class Trouble:
    notice: Notice


@dataclass(frozen=True)
class Recovered:
    """Sound is back after a fault, so the players may have missed something."""


@dataclass(frozen=True)
class Pairing:
    """A grown-up's phone has asked for this code to be said."""

    code: str


@dataclass(frozen=True)
class Idle:
    """Nothing has happened for a moment, so there is time to look for a grown-up's changes."""


@dataclass(frozen=True)
class Closed:
    """The input ended, or the program was asked to."""


Event = Audible | Button | SpeechEnded | TimeUp | Trouble | Recovered | Pairing | Idle | Closed


def is_amendment(event: object) -> TypeGuard[Command | Unsure | Miss]:
    return isinstance(event, Understood | Miss) and event.amends
