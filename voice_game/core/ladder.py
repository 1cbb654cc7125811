"""How play keeps up with a child: her rung on the ladder, and the robots' pace."""

from dataclasses import dataclass, replace

TOP_RUNG = 5
FASTEST_PACE = 8

_RUN, _RUN_AFTER_A_FALL = 4, 8  # Right in a row, to go up.
_FALLS = ((3, 3), (4, 8))  # So many misses, among the last so many, go down.
_TRIAL, _MISSES_ON_TRIAL = 3, 2  # Her first cards on a rung.
_FIRST_AGES = (0, 6, 8, 11)  # For starting on each rung. They err low, and none is for the top.


@dataclass(frozen=True)
class Climb:
    rung: int
    recent: tuple[bool | None, ...] = ()  # On this rung. None was right, but with help.
    news: int = 0  # A step up or down of which she has not been told.
    has_fallen: bool = False  # From the rung above, so it waits longer to try that again.

    @classmethod
    def for_age(cls, age: int) -> "Climb":
        return cls(sum(age >= first for first in _FIRST_AGES))

    def moved(self, steps: int) -> "Climb":
        return Climb(min(max(self.rung + steps, 1), TOP_RUNG))

    def after(self, result: bool | None) -> "Climb":
        recent = (*self.recent, result)[-_RUN_AFTER_A_FALL:]
        run = _RUN_AFTER_A_FALL if self.has_fallen else _RUN
        falls = any(recent[-last:].count(False) >= misses for misses, last in _FALLS)
        falls |= len(recent) <= _TRIAL and recent.count(False) >= _MISSES_ON_TRIAL
        step = 1 if recent[-run:].count(True) == run else -(falls and result is False)
        if self.moved(step).rung == self.rung:
            return replace(self, recent=recent)
        return replace(self.moved(step), news=step, has_fallen=step < 0)


def next_pace(pace: int, steps: int) -> int:
    return min(max(pace + steps, 0), FASTEST_PACE)


def pace_after(pace: int, *, child_won: bool) -> int:
    """One up for a win and two down for a loss, so it rests where she wins two games in three."""
    return next_pace(pace, 1 if child_won else -2)
