"""Everything that can happen to a conversation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

Slots = Mapping[str, str | int]


@dataclass(frozen=True)
class Heard:
    """One utterance, spoken or typed. A sound without words has empty text.

    | intent | sure  | the speaker                           |
    |--------|-------|---------------------------------------|
    | set    | True  | acts                                  |
    | set    | False | asks "Did you say ...?"               |
    | None   | False | was addressed, and asks "Once more?"  |
    | None   | True  | ignores it as talk for somebody else  |
    """

    text: str
    intent: str | None = None
    slots: Slots = field(default_factory=dict)
    sure: bool = True

    def as_report(self) -> dict[str, object]:
        return {
            "event": "heard",
            "text": self.text,
            "intent": self.intent,
            "slots": dict(self.slots),
            "sure": self.sure,
        }


@dataclass(frozen=True)
class Clap:
    """A deliberate sharp sound in answer to a question."""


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
    CANNOT_SAVE = "cannot_save"
    SAVE_DAMAGED = "save_damaged"
    SAVE_TOO_NEW = "save_too_new"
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
class Closed:
    """The input ended, or the program was asked to."""


Event = Heard | Clap | Button | SpeechEnded | TimeUp | Trouble | Recovered | Closed
