"""Tells a microphone that has been muted or removed from a room that is merely quiet."""

from voice_game.devices.sound_server import Source

_DEAD = 8.0  # Seconds of digital silence, which no working microphone gives unless it is gated.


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
