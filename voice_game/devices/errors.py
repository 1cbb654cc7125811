"""Errors of the devices, importable without any audio library."""

from voice_game.core.errors import UserError


class NoSoundDeviceError(UserError):
    """There is no speaker or microphone to use."""
