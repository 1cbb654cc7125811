"""What came of a run, and of all of a script's runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voice_game.core.errors import Location
from voice_game.simulation.scoring import Spoken
from voice_game.simulation.timeline import Moment
from voice_game.testing.expectations import Mismatch


@dataclass(frozen=True)
class Failure:
    location: Location
    source: str  # That line, as it was written.
    mismatches: Sequence[Mismatch]
    heard: str
    moments: range  # Those of the reply that was checked.
    values: str = ""  # Which of a step's tries it was.

    @property
    def summary(self) -> str:
        return f"{self.location}: {self.wanted}"

    @property
    def wanted(self) -> str:
        values = f"for {self.values}, " if self.values else ""
        return f"{values}expected {self.mismatches[0].expected}"


@dataclass
class Result:
    path: Path
    title: str
    variant: str = ""
    voice: str = ""
    moments: list[tuple[int, Moment]] = field(default_factory=list)  # Each with its step's line.
    failures: list[Failure] = field(default_factory=list)
    spoken: list[Spoken] = field(default_factory=list)  # The phrases that a sweep is about.
    cases: int = 1
    seconds_played: float = 0.0
    seconds_taken: float = 0.0
    page: Path | None = None

    @property
    def cases_passed(self) -> int:
        """A failure outside a step's tries ends the run, and loses them all."""
        was_ended = any(not failure.values for failure in self.failures)
        return 0 if was_ended else self.cases - len(self.failures)


@dataclass(frozen=True)
class Sweep:
    """One script's runs."""

    title: str
    results: Sequence[Result]
    pass_rate: float | None = None
    lost: Sequence[str] = ()  # Names of a family's set that fail it, whatever the rate.

    @property
    def cases(self) -> int:
        return sum(result.cases for result in self.results)

    @property
    def cases_passed(self) -> int:
        return sum(result.cases_passed for result in self.results)

    @property
    def passed(self) -> bool:
        return round(self.cases_passed / self.cases, 9) >= (self.pass_rate or 1) and not self.lost
