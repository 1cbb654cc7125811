"""One save, with the one before it."""

import contextlib
import fcntl
import itertools
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from voice_game.core.errors import UserError
from voice_game.core.events import Notice
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Snapshot
from voice_game.storage.atomic import write_atomically
from voice_game.storage.format import DamagedSaveError, NewerSaveError, decode, encode
from voice_game.storage.paths import state_dir

_PREVIOUS = ".previous"

MOST_COPIES = 16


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


class _Slot(NamedTuple):
    written: int
    file: SaveFile
    lock: contextlib.ExitStack


@contextlib.contextmanager
def open_saves(content: Content, folder: Path | None = None) -> Iterator[SaveFile]:
    """The save that was written last, of those that no other running copy holds."""
    folder = folder or state_dir()
    with contextlib.ExitStack() as locks:
        # One copy chooses at a time, or it would seem to hold the saves that it only looks at.
        with _locked(folder / "choosing.lock", wait=True):
            slots = list(_free_slots(content, folder, locks))
            usable = [slot for slot in slots if not slot.file.protected]
            if not usable:
                raise UserError(f"{MOST_COPIES} copies are using {folder}. Stop one of them.")
            chosen = max(usable, key=lambda slot: slot.written)
            for slot in slots:
                if slot is not chosen:
                    slot.lock.close()
        chosen.file.notices = tuple(dict.fromkeys(n for slot in slots for n in slot.file.notices))
        yield chosen.file


def _free_slots(content: Content, folder: Path, locks: contextlib.ExitStack) -> Iterator[_Slot]:
    """Those that hold a save, and an empty one if none of those will do."""
    paths = [folder / f"save-{number}.json" for number in range(1, MOST_COPIES + 1)]
    written = {path: last_written(path) for path in paths}
    found = False
    for path in sorted(paths, key=lambda path: not written[path]):
        if found and not written[path]:
            return
        lock = locks.enter_context(contextlib.ExitStack())
        if lock.enter_context(_locked(path.with_suffix(".lock"), wait=False)):
            file = SaveFile(content, path)
            found |= not file.protected
            yield _Slot(written[path], file, lock)


@contextlib.contextmanager
def _locked(path: Path, *, wait: bool) -> Iterator[bool]:
    """False if another process holds the lock. The system frees it however that process ends."""
    with contextlib.ExitStack() as stack:
        held = True
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(path.open("a"))
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            held = False
        except OSError:
            pass  # A disk that takes no lock takes no save either, and that is said in its turn.
        yield held
