"""The settings and a family's set, read as people type them."""
