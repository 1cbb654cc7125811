"""What to say, before it is put into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voice_game.core.turn import Part


@dataclass(frozen=True, init=False)
class Line:
    """A key in a lines.yaml, with the values for its gaps."""

    key: str
    values: Mapping[str, "Value"]
    robot: str | None = None  # Who says it, if not the narrator.

    def __init__(self, key: str, /, **values: "Value") -> None:
        for name, value in values.items():
            if not isinstance(value, Value):
                raise TypeError(
                    f"{name} of the line {key!r} is a {type(value).__name__}, not words"
                )
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", values)

    def by(self, robot: str) -> "Line":
        """In the voice of the computer player with this `controller`."""
        line = Line(self.key, **self.values)
        object.__setattr__(line, "robot", robot)
        return line


@dataclass(frozen=True)
class Series:
    """Values read as a list, with `joiner` before the last."""

    items: tuple["Value", ...]
    joiner: Line


Value = str | int | Line | Series
Speech = tuple[Line | Part, ...]


def all_of(items: Iterable[Value]) -> Series:
    return Series(tuple(items), Line("word.and"))


def one_of(items: Iterable[Value]) -> Series:
    return Series(tuple(items), Line("word.or"))
