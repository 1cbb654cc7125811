"""Who said what, and when, in a simulated conversation."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from voice_game.core.errors import printable
from voice_game.core.reports import Heard
from voice_game.hearing.explanation import Explanation


class Origin(StrEnum):
    SPEAKER = "Speaker"
    SOUND = "Sound"
    PLAYER = "Player"
    RECOGNISER = "Heard"


@dataclass(frozen=True, slots=True)
class Moment:
    seconds: float
    origin: Origin
    text: str
    why: Explanation | None = None

    def __str__(self) -> str:
        return f"{clock(self.seconds):>7}  {self.origin:<7}  {printable(self.text)}"


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def meaning(intent: str, slots: Mapping[str, object]) -> str:
    values = ", ".join(f"{name}: {value}" for name, value in slots.items())
    return f"{intent} {{{values}}}" if values else intent


def describe(heard: Heard) -> str:
    words = f'"{heard.text}"' if heard.text else "a sound"
    if heard.intent is None:
        return f"{words}, {'ignored' if heard.sure else 'not understood'}"
    return f"{words} as {meaning(heard.intent, heard.slots)}{'' if heard.sure else ', unsure'}"


def in_brief(why: Explanation) -> str:
    return f"{why.level_db:.0f} dB above the room: {why.reason}"
