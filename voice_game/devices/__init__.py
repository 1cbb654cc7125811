"""Sound cards, sound files, the keyboard and the button."""
