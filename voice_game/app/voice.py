"""Opens the voice that the settings ask for."""

import logging

from voice_game.core.errors import UserError
from voice_game.models.choice import find_piper_voice
from voice_game.settings.schema import Settings
from voice_game.speaking.espeak import DEFAULT_VOICE
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.voices import FallbackVoice, Voice, espeak_voice

_log = logging.getLogger(__name__)


def open_renderer(settings: Settings) -> Renderer:
    """With the chosen voice if it is usable, and otherwise with the default one."""
    try:
        voice = open_voice(settings)
    except UserError as error:
        voice = espeak_voice()
        _log.warning("%s Until then the default voice is used.", error)
    return Renderer(voice, settings.voice.cache_mb)


def open_voice(settings: Settings) -> Voice:
    """Exactly the voice that was chosen, or a UserError."""
    if settings.voice.engine == "piper":
        from voice_game.speaking.piper import PiperVoice

        return FallbackVoice(PiperVoice(find_piper_voice(settings.voice.name)), espeak_voice)
    return espeak_voice(settings.voice.name or DEFAULT_VOICE)
