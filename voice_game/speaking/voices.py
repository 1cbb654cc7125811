"""What a voice is, and what happens when one fails."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Protocol

from voice_game.audio.samples import Samples
from voice_game.speaking.espeak import DEFAULT_VOICE, EspeakVoice

# A variant and a pitch. The two of each strength lie far apart, since they are met together.
ROBOTS = {
    "wobble": ("m3", 99),
    "pickle": ("f5", 99),
    "gizmo": ("robosoft3", 50),
    "pixel": ("f2", 60),
    "professor": ("m7", 40),
    "captain": ("m1", 15),
}

_log = logging.getLogger(__name__)


class Voice(Protocol):
    name: str

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """Plain text as samples at `speaking.RATE`. Safe to call from any thread."""


def espeak_voice(name: str = DEFAULT_VOICE) -> Voice:
    """An espeak-ng voice, with a variant after a plus sign if wanted."""
    return EspeakVoice(name)


@cache
def robot_voice(robot: str) -> Voice:
    """Robots are espeak-ng's, whatever the narrator is."""
    variant, pitch = ROBOTS[robot]
    return EspeakVoice(f"{DEFAULT_VOICE}+{variant}", pitch)


class FallbackVoice:
    """Says in a spare voice whatever the preferred one fails to say."""

    def __init__(self, preferred: Voice, open_spare: Callable[[], Voice]) -> None:
        self.name = preferred.name
        self._preferred = preferred
        self._open_spare = open_spare

    def render(self, text: str, speed: float = 1.0) -> Samples:
        try:
            return self._preferred.render(text, speed)
        except Exception as error:  # A child who cannot see must never get silence.
            _log.warning("The voice %s failed, so the spare one spoke: %s", self.name, error)
            return self._open_spare().render(text, speed)
