"""Ending at once and cleanly."""

import contextlib
import signal
from collections.abc import Iterator


@contextlib.contextmanager
def ending_quietly_on_signals() -> Iterator[None]:
    """Every move is saved already, and a save that is cut short leaves the one before."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield
