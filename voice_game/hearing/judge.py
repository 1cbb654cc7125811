"""Weighs the evidence: act, check or ignore, and how long to wait for more."""

from dataclasses import dataclass

from voice_game.core.events import Heard


@dataclass(frozen=True)
class Verdict:
    heard: Heard
    wait: float  # Seconds of pause after which it stands.
