"""The unmodified `voice-game wyoming` in a process of its own, and the library's client for it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from wyoming.asr import Transcript
from wyoming.client import AsyncClient
from wyoming.handle import Handled, NotHandled

from voice_game.core.errors import UserError

PATIENCE = 60.0  # Seconds, for a busy machine.


class Service:
    """It listens on a free loopback port, and keeps its games and settings in `folder`."""

    def __init__(self, folder: Path, seed: int, *, python_flags: Sequence[str] = ()) -> None:
        self.uri = "tcp://127.0.0.1:0"
        self.log = folder / "log.txt"
        self.settings = folder / "config.yaml"
        self._folder = folder
        self._command = [sys.executable, "-P", *python_flags, "-m", "voice_game", "wyoming"]
        self._seed = seed

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        """After the first time, on the same port."""
        self.settings.touch()
        own = {"VOICE_GAME_STATE_DIR": str(self._folder), "VOICE_GAME_CONFIG": str(self.settings)}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--uri", self.uri, "--seed", str(self._seed)],
                env=os.environ | own,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        announcement = self.process.stdout.readline() if self.process.stdout else ""
        if not announcement:
            self.kill()
            said = self.log.read_text().strip().rstrip(".")
            raise UserError(
                f"the Wyoming service did not start: {said}.",
                "Check that `voice-game wyoming` starts by itself.",
            )
        self.uri = announcement.split()[-1]

    def kill(self) -> None:
        """As a power cut would."""
        self.process.kill()
        self.process.communicate()


async def tell(uri: str, text: str, **context: str) -> Handled | NotHandled:
    """One transcript on one connection, as Home Assistant sends it."""
    async with AsyncClient.from_uri(uri, PATIENCE, PATIENCE) as client:
        await client.write_event(Transcript(text, context or None, language="en").event())
        event = await client.read_event()
    if event and Handled.is_type(event.type):
        return Handled.from_event(event)
    if event and NotHandled.is_type(event.type):
        return NotHandled.from_event(event)
    raise ConnectionError(f"the service answered {event}")
