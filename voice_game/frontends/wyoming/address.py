"""Where the service listens."""

import contextlib
import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from voice_game.core.errors import UserError, quoted


class Address(NamedTuple):
    host: str
    port: int  # 0 lets the system choose.

    @classmethod
    def from_uri(cls, uri: str) -> "Address":
        with contextlib.suppress(ValueError):
            parts = urlsplit(uri.strip())
            extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
            if parts.scheme == "tcp" and parts.hostname and parts.port is not None and not extras:
                return cls(parts.hostname.encode("idna").decode(), parts.port)
        raise UserError(
            f"--uri {quoted(uri)} is not an address to listen on.",
            "Give tcp://HOST:PORT, as in tcp://127.0.0.1:10555.",
        )

    @property
    def uri(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"tcp://{host}:{self.port}"

    @property
    def warning(self) -> str | None:
        """For an address as it is bound, whose host is a number."""
        if ipaddress.ip_address(self.host).is_loopback:
            return None
        return (
            f"Wyoming has no passwords: anybody who can reach {self.uri} can play in any room, "
            "and hear the players' names. Let only Home Assistant reach it."
        )
