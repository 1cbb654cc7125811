"""The ways to play: live, at a terminal, and over Wyoming."""
