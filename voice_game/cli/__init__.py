"""The voice-game command. One module a subcommand, which imports heavy libraries late."""
