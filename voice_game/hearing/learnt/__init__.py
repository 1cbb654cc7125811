"""Hearing a player by her own examples, whatever sounds they are. See docs/learning.md."""
