"""Tells systemd that the program has started and is still well (see sd_notify(3))."""

import contextlib
import os
import socket
import time

_BEATS_A_TIMEOUT = 4


class Watchdog:
    """Does nothing unless systemd started this process."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        timeout = int(microseconds) / 1e6 if microseconds.isdecimal() else float("inf")
        self._interval = timeout / _BEATS_A_TIMEOUT
        self._last_beat: float | None = None

    def beat(self) -> None:
        """The first beat ends the start-up, so systemd waits for sound for as long as it takes."""
        now = time.monotonic()
        if self._last_beat is None:
            self._send(b"READY=1")
        elif now - self._last_beat < self._interval:
            return
        self._last_beat = now
        self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message, self._address)
