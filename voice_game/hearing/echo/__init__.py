"""Keeps the speaker's own voice from the recogniser, while a child may talk over it."""
