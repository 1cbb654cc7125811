"""A private sound server that gives an unmodified program a microphone and a speaker."""

import contextlib
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

import numpy as np

from voice_game.audio.samples import RATE, Samples
from voice_game.benchmarks.rigs.sound_servers import installed_server, null_sink

_RAW = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
_BLOCK_BYTES = RATE // 100 * 4

Side = Literal["speaker", "room"]


class VirtualSoundCard:
    """The microphone hears the room. With `echo_ms`, the speaker is in the room too."""

    def __init__(self, *, echo_ms: int | None = None) -> None:
        server = installed_server()
        self._echo_ms = echo_ms
        self._folder = Path(tempfile.mkdtemp(prefix="card-"))  # A socket's path must be short.
        self.server = server(self._folder)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self._folder)

    @property
    def env(self) -> dict[str, str]:
        """An environment in which a program finds this card, and no other."""
        return self.server.env

    def start(self) -> None:
        modules = [null_sink("speaker"), *self.server.room_modules()]
        if self._echo_ms is not None:
            modules.append(
                "module-loopback source=speaker.monitor sink=room adjust_time=0 "
                f"latency_msec={self._echo_ms}"
            )
        self.server.start(modules)

    def kill(self) -> None:
        self.server.kill()

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        self.server.signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.server.signal(signal.SIGCONT)

    def mute_microphone(self, muted: bool) -> None:
        self.server.pactl("set-source-mute", self.server.microphone, str(int(muted)))

    def unplug_microphone(self) -> None:
        """As on a real machine, the server falls back on the speaker's monitor."""
        loaded = self.server.pactl("list", "short", "modules").splitlines()
        for module in reversed(self.server.room_modules()):
            arguments = module.partition(" ")[2]
            number = next(line.split()[0] for line in loaded if arguments in line)
            self.server.pactl("unload-module", number)

    def plug_in_microphone(self) -> None:
        for module in self.server.room_modules():
            self.server.pactl("load-module", *module.split())
        self.server.make_default("source", self.server.microphone)

    def say(self, samples: Samples) -> None:
        """Play 16 kHz samples in the room, and return when they have been heard."""
        command = ["pacat", "--device=room", "--latency-msec=60", *_RAW]
        subprocess.run(command, input=samples.tobytes(), env=self.env, check=True)

    @contextlib.contextmanager
    def recording(self, side: Side = "speaker") -> Iterator["Capture"]:
        command = ["parec", f"--device={side}.monitor", "--latency-msec=20", *_RAW]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self.env) as recorder:
            recording = Capture(recorder)
            try:
                yield recording
            finally:
                recorder.kill()
                recording.finish()


class Capture:
    """Sound that is still arriving, placed on the clock of `time.monotonic`."""

    def __init__(self, recorder: subprocess.Popen[bytes]) -> None:
        self._blocks: list[tuple[float, Samples]] = []
        self._reader = threading.Thread(target=self._read, args=(recorder,), daemon=True)
        self._reader.start()

    def samples(self, since: float = 0.0) -> Samples:
        blocks = [block for at, block in self._blocks.copy() if at >= since]
        return np.concatenate([np.zeros(0, np.float32), *blocks])

    def sounds(self, since: float = 0.0, level: float = 0.01) -> list[float]:
        """The time of each hundredth of a second that peaked above `level`."""
        blocks = self._blocks.copy()
        return [at for at, block in blocks if at >= since and np.abs(block).max() > level]

    def forget(self) -> None:
        self._blocks.clear()

    def finish(self) -> None:
        self._reader.join()

    def _read(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while len(data := recorder.stdout.read(_BLOCK_BYTES)) == _BLOCK_BYTES:
            self._blocks.append((time.monotonic(), np.frombuffer(data, np.float32)))
