"""Words and cues to samples."""

RATE = 22_050
"""Samples a second, of everything that is rendered."""
