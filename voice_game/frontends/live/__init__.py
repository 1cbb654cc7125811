"""Live play: a real microphone, speaker and button, and the threads that serve them."""
