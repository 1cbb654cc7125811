"""Plays games against `voice-game wyoming`, as Home Assistant would."""
