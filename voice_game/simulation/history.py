"""A dialogue is a function of its events, so hearing them again brings back any moment of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from voice_game.app.text import TextPlay
from voice_game.core.events import Event
from voice_game.core.turn import Turn
from voice_game.dialogue.dialogue import Dialogue
from voice_game.storage.saves import NoSaves


@dataclass
class History:
    opened: Callable[[], Dialogue]  # As it was at power-on.
    start: float
    events: list[tuple[float, Event]] = field(default_factory=list)
    before_last_turn: int = 0  # So many of the events.

    def add(self, time: float, event: Event, *, began_turn: bool) -> None:
        self.events.append((time, event))
        self.before_last_turn = len(self.events) if began_turn else self.before_last_turn

    def up_to_its_last_turn(self, moved_by: float) -> "History":
        events = [(time + moved_by, event) for time, event in self.events[: self.before_last_turn]]
        return replace(self, start=self.start + moved_by, events=events)

    def replay(self) -> tuple[Dialogue, Turn]:
        dialogue = self.opened()
        reaction = dialogue.start(self.start)
        for time, event in self.events:
            reaction = dialogue.handle(event, time) or reaction
        return dialogue, reaction.turn

    def in_text(self) -> TextPlay:
        """A copy to try things on."""
        return TextPlay(self.replay()[0], NoSaves())
