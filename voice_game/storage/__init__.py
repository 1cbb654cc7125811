"""Profiles and saved games on disk: their formats, migrations and atomic writes."""
