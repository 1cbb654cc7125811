"""Writing a file so that a power cut leaves the old one or the new one, never half of each."""

import contextlib
import os
import tempfile
import time
from pathlib import Path

_SUFFIX = ".partial"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(path: Path, data: bytes, *, keep_old_as: Path | None = None) -> None:
    """Replace `path`, making its folder if need be. The data is on the disk when this returns.

    Raises OSError on a full or read-only disk, and the old file is then untouched.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=_SUFFIX)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if keep_old_as:
            with contextlib.suppress(FileNotFoundError):
                path.replace(keep_old_as)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)
    _remove_abandoned_drafts(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make the rename itself survive a power cut, on file systems that allow it."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A pulled plug leaves a draft behind. A recent one may be another process's, so it stays."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".*{_SUFFIX}"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
