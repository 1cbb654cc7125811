"""Gives each running copy of the program a save of its own."""

import contextlib
import fcntl
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from voice_game.core.errors import UserError
from voice_game.dialogue.content import Content
from voice_game.files.paths import state_dir
from voice_game.runtime.saves.file import SaveFile, last_written

MOST_COPIES = 16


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
