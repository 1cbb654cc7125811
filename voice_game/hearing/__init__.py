"""Microphone samples to what was heard."""
