"""The moment at which the players stop listening to a reply, in order to talk over it."""

import math
from dataclasses import dataclass

from voice_game.testing.conversation.reply import Reply


@dataclass(frozen=True)
class Cut:
    at: str | None = None  # As the sentence that completes these words begins.
    part: int | None = None  # A reply has a new part whenever its speech ends or a timer fires.
    after: float = 0.0  # Seconds later, or from the start of the reply.


class Lookout:
    """Watches one reply for the moment of a cut."""

    def __init__(self, cut: Cut | None) -> None:
        self._cut = cut
        self.due = math.inf

    def reached(self, reply: Reply, part: int, now: float) -> bool:
        if self._cut and self.due == math.inf:
            at, wanted_part = self._cut.at, self._cut.part or 1
            if part >= wanted_part and (at is None or reply.says(at)):
                self.due = now + self._cut.after
        return now >= self.due
