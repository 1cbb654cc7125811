"""Checks everything that play depends on, and says how to mend what is wrong."""
