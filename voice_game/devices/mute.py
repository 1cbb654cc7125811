"""Tells a microphone that has been muted or removed from a room that is merely quiet.

Behind a sound server neither stops the stream: it goes on, with digital silence.
"""

import os
import subprocess
from collections.abc import Callable
from enum import Enum, auto

_SERVER_DEVICES = ("default", "pulse", "pipewire")
_SUSPICIOUS = 2.0  # Seconds of digital silence before the sound server is asked.
_DEAD = 8.0  # Seconds of it that no working microphone gives, unless it has a noise gate.
_ASK_EVERY = {True: 1.5, False: 5.0}  # Seconds, by whether the microphone is lost.
_PATIENCE = 1.0


class Source(Enum):
    OFF = auto()  # Muted, or gone and replaced by a copy of our own output.
    VIRTUAL = auto()  # Fed by software, so digital silence is normal.
    UNKNOWN = auto()


def ask_sound_server() -> Source:
    """The state of PulseAudio's or PipeWire's default microphone."""
    source = _pactl("get-default-source")
    if not source:
        return Source.UNKNOWN
    if source == f"{_pactl('get-default-sink')}.monitor":
        return Source.OFF
    if _pactl("get-source-mute", "@DEFAULT_SOURCE@").endswith("yes"):
        return Source.OFF
    return Source.VIRTUAL if source.endswith(".monitor") else Source.UNKNOWN


class MuteDetector:
    def __init__(self, ask: Callable[[], Source] = ask_sound_server) -> None:
        self._ask = ask
        self._source = Source.UNKNOWN
        self._next_question = 0.0
        self._has_noise_gate = False
        self._dead = False

    def is_off(self, device_name: str, now: float, silent_for: float) -> bool:
        off = self._source is Source.OFF
        doubtful = off or silent_for > _SUSPICIOUS
        if doubtful and device_name in _SERVER_DEVICES and now >= self._next_question:
            self._source = self._ask()
            off = self._source is Source.OFF
            self._next_question = now + _ASK_EVERY[off]
        dead = self._source is Source.UNKNOWN and silent_for > _DEAD and not self._has_noise_gate
        # A mute switch and a noise gate look alike, and a gate must not be blamed at every pause.
        self._has_noise_gate |= self._dead and silent_for < _DEAD
        self._dead = dead
        return off or dead


def _pactl(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["pactl", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE,
            env={**os.environ, "LC_ALL": "C"},
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
