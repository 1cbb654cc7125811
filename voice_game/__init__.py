"""Cadomino and Doggone, played by voice and offline."""
