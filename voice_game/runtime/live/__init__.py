"""Live play: a real microphone, speaker and button, and the threads that serve them."""

from voice_game.runtime.live.opening import open_live_station

__all__ = ["open_live_station"]
