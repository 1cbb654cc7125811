"""Counts what became of commands, and of sounds that were not commands."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from voice_game.core.events import Heard
from voice_game.devices.audio_files import RATE, Samples
from voice_game.testing.bench.hearing.ears import Ear
from voice_game.testing.bench.hearing.trials import Command, Trial


@dataclass(frozen=True)
class Outcome:
    command: Command
    heard: Heard | None  # The last command heard, which is the one that stands.

    @property
    def right(self) -> bool:
        meant = (self.command.intent, self.command.slots)
        return self.heard is not None and (self.heard.intent, self.heard.slots) == meant

    @property
    def acted(self) -> bool:
        return self.heard is not None and self.heard.sure


class Tally:
    """Shares are in percent."""

    def __init__(self, ear: Ear, trials: Iterable[Trial]) -> None:
        self.outcomes = []
        for trial in trials:
            commands = [heard for heard in ear(trial.command.moment, trial.samples) if heard.intent]
            self.outcomes.append(Outcome(trial.command, commands[-1] if commands else None))
        self.right = self._share(o.right for o in self.outcomes)
        self.right_at_once = self._share(o.right and o.acted for o in self.outcomes)
        self.wrong = self._share(o.acted and not o.right for o in self.outcomes)
        self.checked = self._share(o.heard is not None and not o.acted for o in self.outcomes)

    def confusions(self) -> Counter[tuple[str | int, str | int]]:
        """How often each name was taken for each other, with or without a check."""
        return Counter(
            (said, outcome.heard.slots[slot])
            for outcome in self.outcomes
            for slot, said in outcome.command.slots.items()
            if outcome.heard and outcome.heard.slots.get(slot, said) != said
        )

    def _share(self, counted: Iterable[bool]) -> float:
        return 100 * sum(counted) / len(self.outcomes) if self.outcomes else math.nan


class FalseAlarms:
    """Rates are an hour. Any command counts as an act, even one as harmless as "repeat"."""

    def __init__(self, ear: Ear, moment: str, recordings: Iterable[Samples]) -> None:
        hours, events = 0.0, []
        for samples in recordings:
            hours += len(samples) / RATE / 3600
            events += ear(moment, samples)
        self.acts = sum(heard.sure for heard in events if heard.intent) / hours
        self.questions = sum(not heard.sure for heard in events) / hours
