"""Saved games and remembered players."""

from voice_game.runtime.saves.file import NoSaves, SaveFile, Saves
from voice_game.runtime.saves.slots import open_saves

__all__ = ["NoSaves", "SaveFile", "Saves", "open_saves"]
