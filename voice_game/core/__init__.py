"""Events in, turns out, and what a game is. Standard library only."""
