"""The helper process in which pyttsx3 runs. Run as a script; it imports nothing of ours.

pyttsx3 prints as it works and sometimes cancels the sentence after the one it has finished.
espeak-ng carries state from one sentence to the next, and can crash on odd text. So each
sentence gets a fresh fork, made ready while the last one is being played: nothing leaks,
and the same words always give the same samples.

A request is one line of JSON. A reply is a status byte, a length, and a WAV file or a message.
A request for phonemes gets those as text, in place of the WAV file.
"""

import ctypes
import io
import json
import os
import signal
import struct
import sys
from enum import IntEnum
from typing import Any, BinaryIO, NoReturn

HEADER = struct.Struct("<BI")
_PATIENCE_SECONDS = 20
_UTF8 = 1  # espeakCHARS_UTF8.


class Status(IntEnum):
    SPOKEN = 0
    REFUSED = 1
    NOT_INSTALLED = 2


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    try:
        import pyttsx3.drivers.espeak  # Loads the library once, for every fork.
    except (ImportError, RuntimeError) as error:
        sys.stdin.readline()
        _reply(replies, Status.NOT_INSTALLED, str(error).encode())

    while (child := os.fork()) != 0:
        if os.waitpid(child, 0)[1] != 0:
            return
    _serve_one(pyttsx3.init("espeak"), replies)


def _serve_one(engine: Any, replies: BinaryIO) -> None:
    line = sys.stdin.readline()
    if not line:
        os._exit(1)
    signal.alarm(_PATIENCE_SECONDS)
    request = json.loads(line)
    if request.get("phonemes"):
        _reply(replies, Status.SPOKEN, _phonemes(request["text"], request["voice"]))
    wav = io.BytesIO()  # The driver hands this to `wave.open`, so no disk is touched.

    engine.connect(
        "error", lambda exception, **_: _reply(replies, Status.REFUSED, str(exception).encode())
    )
    engine.connect("finished-utterance", lambda **_: _reply(replies, Status.SPOKEN, wav.getvalue()))
    for name, value in request["properties"].items():
        engine.setProperty(name, value)
    ctypes.CDLL(None).srand(1)  # espeak-ng seeds its breath noise from the clock.
    engine.save_to_file(request["text"], wav)
    engine.startLoop()


def _phonemes(text: str, voice: str) -> bytes:
    """pyttsx3 has no call for this, so the library that it loaded is asked."""
    from pyttsx3.drivers._espeak import dll

    dll.espeak_SetVoiceByName(voice.encode())
    dll.espeak_TextToPhonemes.restype = ctypes.c_char_p
    rest = ctypes.c_char_p(text.encode())
    clauses = []
    while rest.value:  # Each call moves it on by a clause.
        clauses.append(dll.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, 0) or b"")
    return b" ".join(clauses)


def _reply(replies: BinaryIO, status: Status, body: bytes) -> NoReturn:
    try:
        replies.write(HEADER.pack(status, len(body)) + body)
        replies.flush()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
