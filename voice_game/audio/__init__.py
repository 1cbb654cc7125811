"""Samples, their rates and levels, resampling and sound files."""
