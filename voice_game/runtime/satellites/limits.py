"""What the service takes from the network. docs/home-assistant.md states each of these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 64 * 1024
    text_characters: int = 1000
    id_characters: int = 255
    connections: int = 256
    stored_games: int = 500
    message_seconds: float = 10  # To finish a message once begun, or to take a reply.
    idle_seconds: float = 600  # Between messages,
    crowded_idle_seconds: float = 2  # and when a newcomer needs the connection's place.
