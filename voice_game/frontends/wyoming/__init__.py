"""The games on Home Assistant's voice satellites, as a Wyoming handle service."""
