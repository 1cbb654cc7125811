"""The default voice: espeak-ng, through pyttsx3."""

import atexit
import contextlib
import io
import json
import os
import re
import subprocess
import sys
import threading
import wave
from collections.abc import Mapping
from typing import IO, cast

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.core.errors import UserError
from voice_game.speaking import espeak_worker
from voice_game.speaking.espeak_worker import HEADER, Status
from voice_game.speaking.text import has_words, speakable

DEFAULT_VOICE = "en-us"
WORDS_A_MINUTE = 165

_PITCH = 65  # Of 99. Lighter than espeak-ng's own 50, and recognised at least as well.
_ATTEMPTS = 3
_LAST_SENTENCE = 2.0  # Seconds for which the exit waits for one that is being rendered.
_FILE_NAMES = {"en-gb": "en"}  # The one English voice whose file is not named for its language.
_VOICE_NAME = re.compile(r"[\w -]{1,30}(/[\w -]{1,30})?(\+[\w -]{1,30})?")
_INSTALL = "sudo apt install espeak-ng"


class EspeakVoice:
    """Any espeak-ng voice, such as `en-us` or `en+f3`. Several may be used at once."""

    def __init__(self, name: str = DEFAULT_VOICE, pitch: int = _PITCH) -> None:
        self.name, self._pitch = name, pitch
        language, plus, variant = name.partition("+")
        self._file = _FILE_NAMES.get(language.lower(), language) + plus + variant
        if not _VOICE_NAME.fullmatch(name):
            raise _unknown_voice(name)
        self.render("a", 1.0)  # Fail now, rather than in the middle of a game.

    def render(self, text: str, speed: float = 1.0) -> Samples:
        text = speakable(text)
        if not has_words(text):
            return np.zeros(0, np.float32)
        rate = round(WORDS_A_MINUTE * speed)
        properties = {"voice": self._file, "rate": rate, "pitch": self._pitch}
        body = self._ask({"text": text, "properties": properties})
        with wave.open(io.BytesIO(body)) as wav:
            frames = wav.readframes(wav.getnframes())
        return np.frombuffer(frames, np.int16).astype(np.float32) / np.float32(32768)

    def phonemes(self, text: str) -> str:
        """What `render` would say, in the notation of `espeak-ng -x`."""
        request = {"text": speakable(text), "voice": self._file, "phonemes": True}
        return self._ask(request).decode(errors="replace").strip()

    def _ask(self, request: Mapping[str, object]) -> bytes:
        status, body = _helper.ask(request)
        if status is Status.NOT_INSTALLED:
            raise UserError("espeak-ng, which speaks the words, is missing.", f"Run: {_INSTALL}")
        if status is Status.REFUSED:
            raise _unknown_voice(self.name)
        return body


def _unknown_voice(name: str) -> UserError:
    return UserError(
        f"espeak-ng has no voice called {name!r}.",
        f"Set voice.name to {DEFAULT_VOICE}, or to a name from the Language column of: "
        "espeak-ng --voices=en",
    )


class _Helper:
    """The one helper process, started when it is needed and again if it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: Mapping[str, object]) -> tuple[Status, bytes]:
        with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    return self._exchange(request)
                except (OSError, EOFError):
                    self.stop()
                except BaseException:
                    self.stop()  # Or the next request would read this one's reply.
                    raise
        raise UserError("espeak-ng keeps failing.", f"Run: {_INSTALL} espeak-ng-data --reinstall")

    def close(self) -> None:
        """At exit. The lock is kept, so that no thread is left reading from a closed pipe."""
        self._lock.acquire(timeout=_LAST_SENTENCE)
        self.stop()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with contextlib.suppress(OSError), process:
                process.kill()

    def _exchange(self, request: Mapping[str, object]) -> tuple[Status, bytes]:
        if self._process is None:
            self._process = _start_helper()
        requests = cast(IO[bytes], self._process.stdin)
        replies = cast(IO[bytes], self._process.stdout)
        requests.write(json.dumps(request).encode() + b"\n")
        requests.flush()
        status, length = HEADER.unpack(_read_exactly(replies, HEADER.size))
        return Status(status), _read_exactly(replies, length)


def _start_helper() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", espeak_worker.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # espeak-ng greets the sound server even when it plays nothing, and waits on a frozen one.
        env={**os.environ, "PULSE_SERVER": f"unix:{os.devnull}"},
        process_group=0,  # Ctrl-C is for us. The helper ends when its input closes.
    )


def _read_exactly(stream: IO[bytes], length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data


_helper = _Helper()
atexit.register(_helper.close)
