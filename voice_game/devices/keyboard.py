"""Typed play: one utterance a line, and no audio."""

import os
import select
import time
from collections.abc import Callable

from voice_game.core.errors import UserError
from voice_game.core.events import Closed, Event, Recognition, SpeechEnded, TimeUp
from voice_game.core.turn import IntentFilter, Turn

MAX_LINE_BYTES = 2000


class _Lines:
    """Reads a descriptor directly, since a buffered file would hide waiting lines from select."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._buffer = b""
        self._ended = False

    def ready(self, seconds: float | None) -> bool:
        if self._ended or b"\n" in self._buffer:
            return True
        return bool(select.select([self._descriptor], [], [], seconds)[0])

    def read(self) -> str | None:
        while b"\n" not in self._buffer and len(self._buffer) <= MAX_LINE_BYTES and not self._ended:
            try:
                more = os.read(self._descriptor, MAX_LINE_BYTES)
            except OSError:  # Closed, or a terminal that has hung up.
                more = b""
            self._buffer, self._ended = self._buffer + more, not more
        if not self._buffer:
            return None
        line, _, self._buffer = self._buffer.partition(b"\n")
        if len(line) > MAX_LINE_BYTES:
            raise UserError(
                f"a typed line is longer than {MAX_LINE_BYTES} bytes.",
                "Give one phrase a line. The game is saved, and --resume goes on with it.",
            )
        return line.decode("utf-8-sig", errors="replace")


class KeyboardStation:
    """At a terminal the timers are real. From a pipe only an empty line moves the clock."""

    def __init__(self, descriptor: int, hear: Callable[[IntentFilter, str], Recognition]) -> None:
        self._lines = _Lines(descriptor)
        self._real_time = os.isatty(descriptor)
        self._hear = hear
        self._intent_filter = IntentFilter(frozenset())
        self._speech_unreported = False
        self._deadline: float | None = None
        self._skipped = 0.0

    def begin(self, turn: Turn) -> None:
        self._intent_filter, self._speech_unreported = turn.intent_filter, True
        self._deadline = None if turn.wait is None else self.now() + turn.wait

    def next_event(self) -> Event:
        if self._speech_unreported:
            self._speech_unreported = False
            return SpeechEnded()
        if self._real_time and not self._lines.ready(self._remaining()):
            return self._time_up()
        line = self._lines.read()
        if line is None:
            return Closed()
        return self._hear(self._intent_filter, line) if line.strip() else self._time_up()

    def now(self) -> float:
        return self._skipped + (time.monotonic() if self._real_time else 0)

    def _remaining(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - self.now(), 0)

    def _time_up(self) -> TimeUp:
        self._skipped += self._remaining() or 0
        self._deadline = None
        return TimeUp()
