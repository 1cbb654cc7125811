"""The loop, and putting the games and the dialogue together for it."""
