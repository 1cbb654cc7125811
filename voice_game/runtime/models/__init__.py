"""Finding, fetching and installing the models that hear and speak."""

from voice_game.runtime.models.choice import find_piper_voice, find_vosk_model

__all__ = ["find_piper_voice", "find_vosk_model"]
