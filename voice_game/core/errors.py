"""The one kind of error that a person is meant to read, and making text fit to go in it."""

import sys
import traceback
from dataclasses import dataclass
from pathlib import Path

_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Location:
    """A file, or one line of it."""

    path: Path
    line: int = 0  # 0 for the file as a whole.

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else str(self.path)

    def error(self, cause: str, fix: str) -> "UserError":
        return UserError(cause, fix, self)


class UserError(Exception):
    """Bad usage, settings or input. `cause` and `fix` are sentences, shown in that order."""

    def __init__(self, cause: str, fix: str, location: Location | None = None) -> None:
        super().__init__(cause, fix, location)
        self.cause = cause
        self.fix = fix
        self.location = location

    @property
    def problem(self) -> str:
        """The cause, led by where it is."""
        return f"{self.location}: {self.cause}" if self.location else self.cause

    def __str__(self) -> str:
        return f"{self.problem} {self.fix}"


def crash_in(game: str, error: BaseException, package: str) -> UserError:
    """An exception from a game, placed at the last line of its package that ran."""
    file = getattr(sys.modules.get(package), "__file__", None)
    location = Location(Path(file).parent) if file else None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{package}."):
            location = Location(Path(frame.f_code.co_filename), line)
    if isinstance(error, SyntaxError) and error.filename:
        location = Location(Path(error.filename), error.lineno or 0)
    said = printable(" ".join(f"{type(error).__name__}: {error}".split()).rstrip(".:"))
    return UserError(f"{game} failed with {said}.", "Mend that game, or uninstall it.", location)


def quoted(value: object) -> str:
    """Somebody's text, short and printable enough to go in a message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def printable(text: str) -> str:
    """Control characters, which could command a terminal and are illegal in XML, spelt out."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
