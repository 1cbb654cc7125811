"""The events that go out, each with its JSON. docs/interface.md promises every field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from voice_game.core.events import (
    Attempt,
    Audible,
    Clap,
    Command,
    Miss,
    Noise,
    Recognition,
    Remark,
    Slots,
    Talk,
    Understood,
    Unsure,
    is_amendment,
)

Json = dict[str, Any]


@dataclass(frozen=True)
class Said:
    text: str
    robot: str | None = None

    def to_json(self) -> Json:
        return {"event": "say", "text": self.text} | ({"robot": self.robot} if self.robot else {})


@dataclass(frozen=True)
class Sounded:
    name: str

    def to_json(self) -> Json:
        return {"event": "sound", "name": self.name}


@dataclass(frozen=True)
class Heard:
    """Any kind of Recognition in one flat shape, for outside programs and for files."""

    text: str
    intent: str | None = None
    slots: Slots = field(default_factory=dict)
    sure: bool = True
    loose: bool = False  # With no intent, a Remark.
    amends: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, event: Audible) -> "Heard":
        if isinstance(event, Understood):
            sure = isinstance(event, Command)
            return cls(event.text, event.intent, event.slots, sure, event.loose, event.amends)
        if isinstance(event, Remark):
            return cls(event.text, loose=True)
        # Play answers a clap as it does any sound that was meant for it but not understood.
        text = "" if isinstance(event, Clap | Attempt) else event.text
        return cls(text, sure=isinstance(event, Talk | Noise), amends=is_amendment(event))

    def to_event(self) -> Recognition:
        if self.intent is None:
            return (Remark if self.loose else Talk if self.sure else Miss)(self.text)
        return (Command if self.sure else Unsure)(self.text, self.intent, self.slots, self.loose)

    def to_json(self) -> Json:
        return {
            "event": "heard",
            "text": self.text,
            "intent": self.intent,
            "slots": dict(self.slots),
            "sure": self.sure,
        } | ({"amends": True} if self.amends else {})


@dataclass(frozen=True)
class Prompt:
    """The speaker has finished, and waits for an answer."""

    state: str
    player: str | None = None  # None when anyone may answer.
    choices: tuple[str, ...] = ()

    def to_json(self) -> Json:
        return {
            "event": "prompt",
            "state": self.state,
            "player": self.player,
            "choices": list(self.choices),
        }


@dataclass(frozen=True)
class Table:
    """The whole position, after a change."""

    game: str
    change: str
    player: str | None  # Who made the change.
    position: Mapping[str, Any]  # The game's own fields.

    def to_json(self) -> Json:
        head = {"event": "table", "game": self.game, "change": self.change, "player": self.player}
        return {**head, **self.position, **head}


@dataclass(frozen=True)
class GameOver:
    winners: tuple[str, ...]
    reason: str

    def to_json(self) -> Json:
        return {"event": "game_over", "winners": list(self.winners), "reason": self.reason}


Report = Said | Sounded | Heard | Prompt | Table | GameOver
