"""One module a command. Each has a register(app), and imports heavy libraries late."""
