"""Ending at once and cleanly."""

import atexit
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def ending_quietly_on_signals() -> Iterator[None]:
    """Every move is saved already, and a save that is cut short leaves the one before."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield


@contextlib.contextmanager
def leaving_without_waiting() -> Iterator[None]:
    """Skip the usual teardown if a thread is still inside a C library.

    Neither a model that is loading nor a call to a frozen sound server can be stopped, and the
    teardown would free the library under them, which crashes.
    """
    try:
        yield
    except SystemExit as leaving:
        if not any(thread.daemon for thread in threading.enumerate()):
            raise
        atexit._run_exitfuncs()
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with contextlib.suppress(OSError):
                stream.flush()
        os._exit(leaving.code if isinstance(leaving.code, int) else bool(leaving.code))
