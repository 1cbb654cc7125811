"""What a voice is."""

from typing import Protocol

from voice_game.speaking.espeak import DEFAULT_VOICE, EspeakVoice
from voice_game.speaking.levels import Samples


class Voice(Protocol):
    name: str

    def render(self, text: str, speed: float = 1.0) -> Samples:
        """Plain text as samples at `speaking.RATE`. Safe to call from any thread."""


def espeak_voice(name: str = DEFAULT_VOICE, *, pitch: int = 50) -> Voice:
    """An espeak-ng voice, with a variant after a plus sign if wanted. Pitch is from 0 to 99."""
    return EspeakVoice(name, pitch=pitch)
