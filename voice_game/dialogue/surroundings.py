"""What the dialogue is told of the speaker that it runs on."""

from collections.abc import Callable
from dataclasses import dataclass

from voice_game.core.events import Notice
from voice_game.core.timing import Timing


@dataclass(frozen=True)
class Dial:
    """A setting that a child turns in equal steps, between limits that she cannot pass."""

    start: float
    floor: float
    ceiling: float
    ratio: float

    def at(self, steps: int) -> float:
        return min(max(self.start * self.ratio**steps, self.floor), self.ceiling)

    def turned(self, steps: int, direction: int) -> int:
        """The next step that sounds different, or the same one at a limit."""
        if self.at(steps) == (self.ceiling if direction > 0 else self.floor):
            return steps
        onward = steps + direction
        while self.at(onward) == self.at(steps):  # A parent has moved a limit past this step.
            onward += direction
        return onward


@dataclass(frozen=True)
class Surroundings:
    timing: Timing
    speed: Dial
    volume: Dial
    can_hear: Callable[[str], bool]
    may_wake: Callable[[], bool]
    words_only: bool = False  # No timers and no sounds.
    notices: tuple[Notice, ...] = ()  # To be said first.
