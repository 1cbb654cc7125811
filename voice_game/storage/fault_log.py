"""The service's last faults, on the card. Raspberry Pi OS keeps its journal only in memory.

A second process copies standard error, so that a crash is kept too. To stay small it runs this
file alone, which therefore imports nothing from the project.
"""

import contextlib
import os
import signal
import sys
import time
from pathlib import Path

FAULT_LOG = "faults.log"  # In the state folder.
MOST_BYTES = 64_000
_LONGEST_LINE = 1000
_TRACE = (" ", "Traceback", "Stack (", "Current thread", "Thread 0x")


def keep_faults_in(path: Path) -> None:
    """From now on, whatever reaches standard error is also added to the file."""
    reading, writing = os.pipe()
    with contextlib.suppress(OSError):  # The journal still has it all.
        command = [sys.executable, "-I", "-S", __file__, str(path)]
        streams = [(os.POSIX_SPAWN_DUP2, reading, 0), (os.POSIX_SPAWN_DUP2, 2, 1)]
        os.posix_spawn(sys.executable, command, os.environ, file_actions=streams)
        os.dup2(writing, 2)
    os.close(reading)
    os.close(writing)


def last_faults(path: Path, count: int) -> list[str]:
    """Without their stack traces, which would crowd out the rest."""
    try:
        lines = path.read_text("utf-8", "replace").splitlines()
    except OSError:
        return []
    return [line for line in lines if not line.split(" ", 2)[-1].startswith(_TRACE)][-count:]


def add_faults(path: Path, lines: list[bytes]) -> None:
    """Raises OSError. When the file is full, its older half goes."""
    stamp = time.strftime("%Y-%m-%d %H:%M:%S ").encode()
    new = b"".join(stamp + line[:_LONGEST_LINE] + b"\n" for line in lines if line.strip())
    if not new:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    old = path.read_bytes() if path.exists() else b""
    if len(old) + len(new) <= MOST_BYTES:
        _write(path, os.O_APPEND, new)
    else:
        draft = path.with_name(f".{path.name}.partial")
        _write(draft, os.O_TRUNC, (old + new)[-MOST_BYTES // 2 :].partition(b"\n")[2])
        draft.replace(path)


def _write(path: Path, how: int, data: bytes) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | how, 0o600), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _copy_to(path: Path) -> None:
    """It ends when the program does, and not before it has kept the last line."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    unfinished, chunk = b"", b"\n"
    while chunk:
        chunk = os.read(0, MOST_BYTES // 8)
        *lines, unfinished = (unfinished + (chunk or b"\n")).split(b"\n")
        unfinished = unfinished[:_LONGEST_LINE]
        with contextlib.suppress(OSError):  # Neither copy may fail for want of the other.
            os.write(2, chunk)
        with contextlib.suppress(OSError):
            add_faults(path, lines)


if __name__ == "__main__":
    _copy_to(Path(sys.argv[1]))
