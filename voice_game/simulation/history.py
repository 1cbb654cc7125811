"""A dialogue is a function of its events, so hearing them again brings back any moment of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from voice_game.core.events import Event
from voice_game.core.turn import Turn
from voice_game.dialogue.dialogue import Dialogue


@dataclass
class History:
    opened: Callable[[], Dialogue]  # As it was at power-on.
    start: float
    events: list[tuple[float, Event]] = field(default_factory=list)

    def shifted(self, seconds: float) -> "History":
        events = [(time + seconds, event) for time, event in self.events]
        return History(self.opened, self.start + seconds, events)

    def replay(self) -> tuple[Dialogue, Turn, int]:
        """A dialogue at the same point, its last turn, and how many events had come before that."""
        dialogue = self.opened()
        turn, count = dialogue.start(self.start).turn, 0
        for index, (time, event) in enumerate(self.events, 1):
            if reaction := dialogue.handle(event, time):
                turn, count = reaction.turn, index
        return dialogue, turn, count
