"""Opens the voice that the settings ask for."""

import logging

from voice_game.core.errors import UserError
from voice_game.runtime.models import find_piper_voice
from voice_game.runtime.settings import Settings
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.voices import DEFAULT_VOICE, FallbackVoice, Voice, espeak_voice

_log = logging.getLogger(__name__)


def open_renderer(settings: Settings) -> Renderer:
    """With Piper if it is chosen and usable, and otherwise with espeak-ng."""
    try:
        voice = open_voice(settings)
    except UserError as error:
        if settings.voice.engine != "piper":
            raise
        _log.warning("%s Until then the espeak-ng voice is used.", error)
        voice = espeak_voice()
    return Renderer(voice, settings.voice.cache_mb)


def open_voice(settings: Settings) -> Voice:
    """Exactly the voice that was chosen, or a UserError."""
    if settings.voice.engine == "piper":
        from voice_game.speaking.piper import PiperVoice

        return FallbackVoice(PiperVoice(find_piper_voice(settings.voice.name)), espeak_voice)
    return espeak_voice(settings.voice.name or DEFAULT_VOICE)
