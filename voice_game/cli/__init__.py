"""The voice-game command."""
