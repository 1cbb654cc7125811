"""Live play: a real microphone, speaker and button, and the threads that serve them."""

from voice_game.runtime.live.equipment import Equipment, switch_on
from voice_game.runtime.live.opening import Tap, open_live_station

__all__ = ["Equipment", "Tap", "open_live_station", "switch_on"]
