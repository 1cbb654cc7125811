"""What one check found, for reading, for hearing and for programs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from voice_game.core.errors import UserError

_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z])")
_FOLDERS = re.compile(r"(?<!\S)~?/\S*/")
_RUN_DOCTOR = ", then run: voice-game doctor"


@dataclass(frozen=True)
class Finding:
    check: str
    summary: str
    fix: str | None = None  # None when there is nothing to mend.
    details: Mapping[str, object] = field(default_factory=dict)  # For programs.
    notes: tuple[str, ...] = ()  # The same for people, where the summary cannot hold it all.

    @classmethod
    def from_error(cls, check: str, error: UserError) -> Self:
        """A UserError gives its cause first, and then its fix."""
        text = str(error).replace(_RUN_DOCTOR, ".")
        cause, *fix = _SENTENCE_END.split(text, maxsplit=1)
        if re.match(r"[a-z]+ ", cause):
            cause = cause[0].upper() + cause[1:]
        return cls(check, cause, fix[0] if fix else "Mend that, and run this check again.")

    @property
    def ok(self) -> bool:
        return self.fix is None

    @property
    def spoken(self) -> str:
        """Nobody can follow a whole path by ear, so only its last part is said."""
        return _FOLDERS.sub("", f"{self.summary} {self.fix}").replace("`", "")

    def as_report(self) -> dict[str, object]:
        return {
            "check": self.check,
            "ok": self.ok,
            "summary": self.summary,
            "fix": self.fix,
            **self.details,
        }
