"""Decodes a sound file a block at a time: with libsndfile, or else ffmpeg or PyAV."""

import importlib.util
import io
import re
import shutil
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import soundfile

from voice_game.audio.samples import Samples
from voice_game.core.errors import Location, UserError

_BLOCK_FRAMES = 1 << 16
# A recorder that writes to a pipe cannot go back to fill in the length, and leaves 0 or a huge one.
_UNKNOWN_LENGTH = 0x7FFF_0000
_AU_HEADER = struct.Struct(">4s5I")


class Block(NamedTuple):
    rate: int
    frames: Samples  # A column for each channel.


class _Container(NamedTuple):
    name: str
    demuxer: str  # ffmpeg is told which, so that it never follows a playlist to other files.
    magic: bytes


_MP3 = _Container("MP3", "mp3", rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
_CAF = _Container("CAF", "caf", rb"caff")
_CONTAINERS = (
    _Container("M4A, MP4 or 3GP", "mov", rb".{4}ftyp"),
    _Container("WebM or Matroska", "matroska", rb"\x1a\x45\xdf\xa3"),
    _Container("AMR", "amr", rb"#!AMR"),
    _Container("AAC", "aac", rb"\xff[\xf0\xf1\xf8\xf9]"),
    _Container("WMA", "asf", rb"\x30\x26\xb2\x75"),
    _CAF,
    _MP3,
)


def decode(path: Path) -> Iterator[Block]:
    """The format is told by the file's bytes, and not by its name. Raises UserError or OSError."""
    with path.open("rb") as stream:
        container = _container_of(stream)
        if container and shutil.which("ffmpeg"):
            yield from _by_ffmpeg(path, container)
        elif container and importlib.util.find_spec("av"):
            yield from _by_pyav(path, stream, container)
        # libsndfile comes last for MP3, since it guesses a missing length and stops there.
        elif container in (None, _MP3, _CAF):
            yield from _by_libsndfile(path, _with_true_length(path, stream))
        else:
            raise Location(path).error(
                f"this is {container.name}, which needs ffmpeg.",
                "Run `sudo apt install ffmpeg` or `pip install av`, or save it as WAV.",
            )


def _container_of(stream: BinaryIO) -> _Container | None:
    head = stream.read(12)
    if head.startswith(b"ID3") and len(head) == 12:  # A tag, whose size has seven bits a byte.
        stream.seek(10 + sum(byte << 7 * (3 - place) for place, byte in enumerate(head[6:10])))
        head = stream.read(12)
    stream.seek(0)
    return next((each for each in _CONTAINERS if re.match(each.magic, head, re.DOTALL)), None)


def _damaged(path: Path) -> UserError:
    return Location(path).error("the recording is truncated or damaged.", "Copy or make it again.")


def _no_sound(path: Path) -> UserError:
    cause = "this has no sound track, or is truncated or damaged."
    return Location(path).error(cause, "Copy or make it again.")


# libsndfile


class _ReadOnce(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or soundfile would seek after every read, which fails in a FLAC file of no length."""
        return False


def _by_libsndfile(path: Path, stream: BinaryIO | io.RawIOBase) -> Iterator[Block]:
    try:
        sound = _ReadOnce(stream)
    except (soundfile.SoundFileError, TypeError):  # TypeError: it was named like headerless audio.
        raise Location(path).error("this is not audio.", "Copy or make it again.") from None
    with sound:
        count = 0
        try:
            while len(frames := sound.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
                count += len(frames)
                yield Block(sound.samplerate, frames)
        except soundfile.SoundFileError:
            raise _damaged(path) from None
        if count < sound.frames < _UNKNOWN_LENGTH and sound.format != "MP3":
            raise _damaged(path)


def _with_true_length(path: Path, stream: BinaryIO) -> BinaryIO | io.RawIOBase:
    """libsndfile believes a WAV header that says 0, and forgives one that promises too much."""
    size, header = path.stat().st_size, stream.read(12)
    is_wav = (header[:4], header[8:]) == (b"RIFF", b"WAVE")
    while is_wav:
        if len(chunk := stream.read(8)) < 8:
            raise _damaged(path)
        (name, length), start = struct.unpack("<4sI", chunk), stream.tell()
        if name == b"data" and size - start < length < _UNKNOWN_LENGTH:
            raise _damaged(path)
        if name == b"data" and not length and stream.read(4) not in (b"LIST", b"id3 "):
            return _Patched(stream, start - 4, struct.pack("<I", size - start))
        is_wav = name != b"data" and name.isascii() and name.decode().isprintable()
        stream.seek(start + length + length % 2)
    stream.seek(0)
    return stream


class _Patched(io.RawIOBase):
    """A file, read as if it had other bytes at one place."""

    def __init__(self, stream: BinaryIO, place: int, patch: bytes) -> None:
        self._stream, self._patch = stream, dict(enumerate(patch, place))
        stream.seek(0)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        start, data = self._stream.tell(), bytearray(self._stream.read(len(buffer)))
        for place, byte in self._patch.items():
            if 0 <= place - start < len(data):
                data[place - start] = byte
        buffer[: len(data)] = data
        return len(data)


# What phones save


def _by_ffmpeg(path: Path, container: _Container) -> Iterator[Block]:
    source = ["-f", container.demuxer, "-i", f"file:{path.absolute()}"]
    output = ["-map", "0:a:0", "-c:a", "pcm_f32be", "-f", "au", "pipe:"]
    strict = [] if container is _MP3 else ["-xerror"]  # Many a sound MP3 has junk between frames.
    command = ["ffmpeg", "-nostdin", "-loglevel", "quiet", *strict, *source, *output]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdout
        if len(header := ffmpeg.stdout.read(_AU_HEADER.size)) < _AU_HEADER.size:
            raise _no_sound(path)
        _, data_start, _, _, rate, channels = _AU_HEADER.unpack(header)
        ffmpeg.stdout.read(data_start - _AU_HEADER.size)
        while data := ffmpeg.stdout.read(4 * channels * _BLOCK_FRAMES):
            yield Block(rate, np.frombuffer(data, ">f4").astype(np.float32).reshape(-1, channels))
    if ffmpeg.returncode:
        raise _damaged(path)


def _by_pyav(path: Path, stream: BinaryIO, container: _Container) -> Iterator[Block]:
    import av

    try:
        with av.open(stream, "r", format=container.demuxer) as media:
            as_floats = av.AudioResampler("fltp")
            for packed in media.decode(audio=0):
                for frame in as_floats.resample(packed):
                    yield Block(frame.sample_rate, np.asarray(frame.to_ndarray().T, np.float32))
    except IndexError:
        raise _no_sound(path) from None
    except (av.FFmpegError, ValueError):
        raise _damaged(path) from None
