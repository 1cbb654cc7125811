"""What one check found, for reading, for hearing and for programs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from voice_game.core.errors import UserError

_PLAIN_FIRST_WORD = re.compile(r"[a-z]+ ")
_FOLDERS = re.compile(r"(?<!\S)~?/\S*/")


@dataclass(frozen=True)
class Finding:
    check: str
    summary: str
    fix: str | None = None  # None when there is nothing to mend.
    details: Mapping[str, object] = field(default_factory=dict)  # For programs.
    notes: tuple[str, ...] = ()  # The same for people, where the summary cannot hold it all.
    warning: bool = False  # Worth mending, but no failure.

    @classmethod
    def from_error(cls, check: str, error: UserError) -> Self:
        """The summary starts with a capital, unless a file or a name such as espeak-ng leads."""
        summary = error.problem
        if error.location is None and _PLAIN_FIRST_WORD.match(summary):
            summary = summary[0].upper() + summary[1:]
        return cls(check, summary, error.fix)

    @property
    def ok(self) -> bool:
        return self.fix is None or self.warning

    @property
    def spoken(self) -> str:
        """Nobody can follow a whole path by ear, so only its last part is said."""
        return _FOLDERS.sub("", f"{self.summary} {self.fix}").replace("`", "")

    def to_json(self) -> dict[str, object]:
        return {
            "check": self.check,
            "ok": self.ok,
            "summary": self.summary,
            "fix": self.fix,
            **({"warning": True} if self.warning else {}),
            **self.details,
        }
