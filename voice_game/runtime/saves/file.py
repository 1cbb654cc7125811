"""One save, with the one before it."""

import contextlib
import itertools
import logging
from pathlib import Path
from typing import Protocol

from voice_game.core.events import Notice
from voice_game.dialogue.content import Content
from voice_game.dialogue.memory import Snapshot
from voice_game.files.atomic import write_atomically
from voice_game.runtime.saves.format import DamagedSaveError, NewerSaveError, decode, encode

_PREVIOUS = ".previous"

_log = logging.getLogger(__name__)


class Saves(Protocol):
    snapshot: Snapshot  # The latest.
    notices: tuple[Notice, ...]  # What was wrong on opening.

    def save(self, snapshot: Snapshot) -> None:
        """Raises OSError when the disk will not take it."""


class NoSaves:
    def __init__(self, snapshot: Snapshot | None = None) -> None:
        self.snapshot = snapshot or Snapshot()
        self.notices: tuple[Notice, ...] = ()

    def save(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot


def last_written(path: Path) -> int:
    """When a save, or the one before it, was written; 0 if there is neither."""
    for candidate in (path, path.with_suffix(_PREVIOUS)):
        with contextlib.suppress(OSError):
            return max(candidate.stat().st_mtime_ns, 1)
    return 0


class SaveFile:
    def __init__(self, content: Content, path: Path) -> None:
        self.path = path
        self.snapshot = Snapshot()
        self.notices: tuple[Notice, ...] = ()
        self.protected = False  # It holds something that we cannot read, and must not replace.
        self._content = content
        self._previous = path.with_suffix(_PREVIOUS)
        for candidate in (path, self._previous):
            if self._load(candidate) or self.protected:
                break

    def save(self, snapshot: Snapshot) -> None:
        if self.protected:
            raise OSError(f"{self.path} must be left as it is")
        write_atomically(self.path, encode(snapshot, self._content), keep_old_as=self._previous)
        self.snapshot = snapshot

    def _load(self, path: Path) -> bool:
        try:
            self.snapshot = decode(path.read_bytes(), self._content)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except NewerSaveError as error:
            _log.warning("%s is from a newer release, and is left untouched: %s.", path, error)
            self.notices, self.protected = (Notice.SAVE_TOO_NEW,), True
            return False
        except (DamagedSaveError, OSError) as error:
            self.notices = (Notice.SAVE_DAMAGED,)
            self._set_aside(path, str(error).partition("\n")[0])
            return False
        return True

    def _set_aside(self, path: Path, cause: str) -> None:
        names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
        try:
            aside = path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            _log.warning("%s is damaged (%s), and cannot be moved: %s", path, cause, error)
        else:
            _log.warning("A save was damaged (%s). It is kept as %s.", cause, aside)
