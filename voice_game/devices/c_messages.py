"""C's standard error, on which the sound libraries chatter, and leave their last words.

ALSA, JACK and PortAudio print a screenful for every device that they fail to open, and Debian's
PortAudio has no switch for that. A failed assertion is printed to the same stream, just before the
process dies, so only another process can tell them apart in time.
"""

import contextlib
import ctypes
import faulthandler
import os
import platform
import select
import subprocess
import time

_LAST_WORDS = (
    *("Assertion", "' failed at ", "Aborting"),  # From glibc, PipeWire and libpulse.
    *("^Fatal Python error", "^Stack ", '^  File "'),  # From faulthandler.
)
_FILTER = (
    """trap '' TERM; exec grep -a --line-buffered -E "$0" """  # It outlasts systemd's SIGTERM.
)
_TIME_TO_FILL = 0.5  # Seconds.


class CMessages:
    def __init__(self) -> None:
        self.runaways = 0  # Times that a thread has been held.
        self._descriptor: int | None = None

    def keep_only_last_words(self) -> None:
        """The filter has its own copy of standard error, which sounddevice hides while it scans."""
        if platform.libc_ver()[0] != "glibc":
            return
        with contextlib.suppress(OSError):  # There may be no shell.
            to_the_filter = self._start_filter()
            self._send_to(to_the_filter)
            if not faulthandler.is_enabled():  # By the same way, or the two would mix their lines.
                # Other threads run on, and reading their stacks can crash the report itself.
                faulthandler.enable(os.dup(to_the_filter), all_threads=False)

    def hold_runaways(self) -> None:
        """Stop for good any thread that prints without end, by giving it a pipe that nobody reads.

        When a device vanishes, PortAudio 19.6 can loop on one complaint at the end of
        PaAlsaStream_WaitForFrames. The thread then takes a whole core, and cannot be cancelled.
        """
        if (printed_to := self._descriptor) is None:
            time.sleep(_TIME_TO_FILL)
            return
        to_the_filter, (unread, trap) = os.dup(printed_to), os.pipe()
        os.dup2(trap, printed_to, inheritable=False)
        time.sleep(_TIME_TO_FILL)
        if select.select([], [trap], [], 0)[1]:
            os.dup2(to_the_filter, printed_to, inheritable=False)
            os.close(to_the_filter)
            os.close(unread)
        else:
            self.runaways += 1
            self._send_to(to_the_filter)
        os.close(trap)

    def _start_filter(self) -> int:
        """It ends when this process does."""
        reading, writing = os.pipe()
        try:
            self._filter = subprocess.Popen(
                ["/bin/sh", "-c", _FILTER, "|".join(_LAST_WORDS)],
                stdin=reading,
                stdout=2,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        finally:
            os.close(reading)
        return writing

    def _send_to(self, descriptor: int) -> None:
        """Repointing C's `stderr`, which glibc allows, leaves Python's own as it is."""
        libc = ctypes.CDLL(None)
        libc.fdopen.restype = ctypes.c_void_p
        if stream := ctypes.c_void_p(libc.fdopen(descriptor, b"w")):
            libc.setlinebuf(stream)
            ctypes.c_void_p.in_dll(libc, "stderr").value = stream.value
            self._descriptor = descriptor


c_messages = CMessages()  # There is one such stream in a process.
