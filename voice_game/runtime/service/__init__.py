"""The systemd user service that starts the speaker at boot."""
