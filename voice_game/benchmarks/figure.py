"""One measured result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    baseline: float | None = None  # The same measure of the thing compared with, in the same run.

    @property
    def met(self) -> bool | None:
        """Whether it meets its target, or None when it has none."""
        if self.at_most is None and self.at_least is None:
            return None
        low_enough = self.at_most is None or self.value <= self.at_most
        high_enough = self.at_least is None or self.value >= self.at_least
        return bool(low_enough and high_enough)
