"""Checks everything that play depends on, and says how to mend what is wrong."""

from voice_game.runtime.doctor.examination import examine
from voice_game.runtime.doctor.findings import Finding

__all__ = ["Finding", "examine"]
