"""What became of each phrase that was spoken, and the sums over many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from voice_game.core.reports import Heard
from voice_game.simulation.timeline import meaning


class Fate(StrEnum):
    RIGHT = "right at once"
    CHECKED = "checked"
    WRONG = "wrong"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Spoken:
    phrase: str
    meant: Heard  # With no intent, it was no command.
    heard: Sequence[Heard]
    required: bool = True  # Otherwise it is no fault to leave it unanswered.

    @property
    def fate(self) -> Fate:
        """A stammer may be acted on in part, before the whole of it comes."""
        if not (acted := [each for each in self.heard if each.intent and each.sure]):
            return Fate.CHECKED if self.taken_for else Fate.IGNORED
        is_right = self._is_meant(acted[-1]) and all(map(self._is_part, acted))
        return Fate.RIGHT if is_right else Fate.WRONG

    @property
    def misheard(self) -> bool:
        return self.fate is not Fate.RIGHT if self.required else self.fate is Fate.WRONG

    @property
    def taken_for(self) -> Heard | None:
        """What was wrongly acted on, or else the last command that was heard."""
        commands = [each for each in self.heard if each.intent]
        wrong = [each for each in commands if each.sure and not self._is_part(each)]
        return next(reversed(wrong or commands), None)

    @property
    def confusion(self) -> tuple[str, str] | None:
        """What was said and what it was taken for: by name, if only that differs."""
        meant, taken = self.meant, self.taken_for
        if taken is None or taken.intent is None or self._is_meant(taken):
            return None
        slots = [slot for slot, value in meant.slots.items() if taken.slots.get(slot) != value]
        if taken.intent == meant.intent and len(slots) == 1 and slots[0] in taken.slots:
            return str(meant.slots[slots[0]]), str(taken.slots[slots[0]])
        return self.phrase, meaning(taken.intent, taken.slots)

    def _is_meant(self, heard: Heard) -> bool:
        return (heard.intent, heard.slots) == (self.meant.intent, self.meant.slots)

    def _is_part(self, heard: Heard) -> bool:
        return heard.intent == self.meant.intent and heard.slots.items() <= self.meant.slots.items()


class Scorecard:
    def __init__(self, spoken: Iterable[Spoken]) -> None:
        spoken = list(spoken)
        self.total = len(spoken)
        self.fates = Counter(each.fate for each in spoken)
        self.confusions = Counter(pair for each in spoken if (pair := each.confusion))
        self.unchecked = Counter(each.confusion for each in spoken if each.fate is Fate.WRONG)

    def share(self, fate: str) -> float:
        """From 0 to 1, of "right at once", "checked", "wrong" or "ignored"."""
        return self.fates[Fate(fate)] / self.total
