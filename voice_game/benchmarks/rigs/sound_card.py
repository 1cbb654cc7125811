"""A private PulseAudio server that gives an unmodified program a microphone and a speaker."""

import contextlib
import os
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
from voice_game.core.errors import UserError

_RAW = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
_STARTING = 10.0  # Seconds.
_BLOCK_BYTES = RATE // 100 * 4

Side = Literal["speaker", "room"]


class VirtualSoundCard:
    """The microphone hears the room. With `echo_ms`, the speaker is in the room too.

    The server's only socket is in a private folder: it opens no network port.
    """

    def __init__(self, *, echo_ms: int | None = None) -> None:
        if not (shutil.which("pulseaudio") and shutil.which("pactl")):
            raise UserError(
                "a virtual sound card needs PulseAudio.",
                "Run: sudo apt install pulseaudio pulseaudio-utils libasound2-plugins",
            )
        self._echo_ms = echo_ms
        self._folder = Path(tempfile.mkdtemp(prefix="card-"))  # A socket's path must be short.
        self._server: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self._folder)

    @property
    def env(self) -> dict[str, str]:
        """An environment in which a program finds this card, and no other."""
        return os.environ | {
            "PULSE_SERVER": f"unix:{self._folder / 'socket'}",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self._alsa_config()),
        }

    def start(self) -> None:
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        modules = [_null_sink("speaker"), _null_sink("room")]
        if self._echo_ms is not None:
            modules.append(
                "module-loopback source=speaker.monitor sink=room adjust_time=0 "
                f"latency_msec={self._echo_ms}"
            )
        script = [f"load-module {module}" for module in modules] + [
            "set-default-sink speaker",
            "set-default-source room.monitor",
            f"load-module module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        (self._folder / "card.pa").write_text("\n".join(script) + "\n")
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--file", self._folder / "card.pa", "--use-pid-file=no"),
                *("--exit-idle-time=-1", "--disable-shm", "--realtime=no", "--high-priority=no"),
            ],
            env=self.env | private | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + _STARTING
        while not socket.exists():
            if self._server.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise UserError(
                    "PulseAudio would not start, so there is no virtual sound card.",
                    "Run: sudo apt install --reinstall pulseaudio",
                )
            time.sleep(0.01)

    def kill(self) -> None:
        if self._server:
            self._server.kill()
            self._server.wait()

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        assert self._server
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def mute_microphone(self, muted: bool) -> None:
        self._pactl("set-source-mute", "room.monitor", str(int(muted)))

    def unplug_microphone(self) -> None:
        """As on a real machine, the server falls back on the speaker's monitor."""
        modules = self._pactl("list", "short", "modules").splitlines()
        self._pactl("unload-module", next(m.split()[0] for m in modules if "sink_name=room" in m))

    def plug_in_microphone(self) -> None:
        self._pactl("load-module", *_null_sink("room").split())
        self._pactl("set-default-source", "room.monitor")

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

    def _pactl(self, *arguments: str) -> str:
        return subprocess.check_output(["pactl", *arguments], env=self.env, text=True)

    def _alsa_config(self) -> Path:
        path = self._folder / "alsa.conf"
        if not path.exists():
            path.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        return path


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

    def finish(self) -> None:
        self._reader.join()

    def _read(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while len(data := recorder.stdout.read(_BLOCK_BYTES)) == _BLOCK_BYTES:
            self._blocks.append((time.monotonic(), np.frombuffer(data, np.float32)))


def _null_sink(name: str) -> str:
    return f"module-null-sink sink_name={name} rate=48000 channels=1 norewinds=1"
