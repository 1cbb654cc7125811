"""The built-in games, one folder each. They are loaded and checked as any plugin is."""
