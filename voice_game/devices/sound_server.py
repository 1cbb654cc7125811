"""Asks PulseAudio or PipeWire about the microphone, which PortAudio cannot.

Behind a sound server, neither muting nor unplugging a microphone stops its stream.
"""

import contextlib
import os
import re
import subprocess
import time
from enum import Enum, auto

DEVICE_NAMES = ("default", "pulse", "pipewire")
"""PortAudio's names for the devices that may lead to a sound server."""

_HARDWARE = ("alsa_input.", "bluez_")
_CHANGE = re.compile(rb" on (source|server) ")
_PATIENCE = 1.0  # Seconds.
_FIRST_QUESTION = 1.0

_DEAD = 8.0  # Seconds of digital silence, which no working microphone gives unless it is gated.


class Source(Enum):
    OFF = auto()  # Muted, or gone and replaced by a copy of our own output.
    VIRTUAL = auto()  # Fed by software, so digital silence is normal.
    ORDINARY = auto()  # Real hardware, or there is no server to ask.


def _ask_about_microphone() -> Source:
    """Raises TimeoutExpired if the server is frozen, or the machine too busy to ask."""
    source = _pactl("get-default-source")
    if not source:
        return Source.ORDINARY
    if source == f"{_pactl('get-default-sink')}.monitor":
        return Source.OFF
    if _pactl("get-source-mute", "@DEFAULT_SOURCE@").endswith("yes"):
        return Source.OFF
    return Source.ORDINARY if source.startswith(_HARDWARE) else Source.VIRTUAL


class SourceWatch:
    """Follows the default microphone, at no cost while nothing changes."""

    def __init__(self) -> None:
        self._source = Source.ORDINARY
        self._changes: subprocess.Popen[bytes] | None = None
        self._stale = False
        self._opened = time.monotonic()
        self._next_question = _FIRST_QUESTION

    def source(self) -> Source:
        # The subscription never says when it has begun, so we also ask, ever more rarely.
        age = time.monotonic() - self._opened
        if age >= self._next_question:
            self._next_question = 4 * age
            self._changes = self._changes or _subscribe()
            self._stale = True
        if self._changed() or self._stale:
            self._stale = True
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._source, self._stale = _ask_about_microphone(), False
        return self._source

    def close(self) -> None:
        changes, self._changes = self._changes, None
        if changes:
            with changes:
                changes.kill()

    def _changed(self) -> bool:
        news = self._changes and self._changes.stdout and self._changes.stdout.read()
        return bool(news and _CHANGE.search(news))


def _subscribe() -> subprocess.Popen[bytes] | None:
    try:
        changes = subprocess.Popen(
            ["pactl", "subscribe"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_in_english(),
        )
    except OSError:
        return None
    assert changes.stdout
    os.set_blocking(changes.stdout.fileno(), False)
    return changes


def _pactl(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["pactl", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_PATIENCE,
            env=_in_english(),
        ).stdout.strip()
    except OSError:
        return ""


def _in_english() -> dict[str, str]:
    return os.environ | {"LC_ALL": "C"}


class MuteDetector:
    def __init__(self) -> None:
        self._has_noise_gate = False
        self._dead = False

    def is_off(self, source: Source, silent_for: float) -> bool:
        dead = source is Source.ORDINARY and silent_for > _DEAD and not self._has_noise_gate
        # A mute switch and a noise gate look alike, and a gate must not be blamed at every pause.
        self._has_noise_gate |= self._dead and silent_for < _DEAD
        self._dead = dead
        return dead or source is Source.OFF
