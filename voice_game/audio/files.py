"""Reading and writing sound files."""

import contextlib
import struct
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
import soundfile
import soxr

from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import Location, UserError

MAX_MEGABYTES = 256
MAX_MINUTES = 60

_BLOCK_FRAMES = 1 << 16
# A recorder that writes to a pipe cannot go back to fill in the length, and leaves a huge one.
_UNKNOWN_LENGTH = 0x7FFF_0000


def read_audio(path: Path, rate: int = RATE) -> Samples:
    """A WAV or FLAC file of any rate and channel count, as mono at `rate`."""
    try:
        _check_size(path)
        with path.open("rb") as stream:
            if _is_truncated_wav(stream):
                raise _truncated(path)
            stream.seek(0)
            return _decode(path, stream, rate)
    except FileNotFoundError:
        raise Location(path).error("there is no such recording.", "Check the path.") from None
    except OSError as error:
        raise Location(path).error(
            f"cannot read the recording: {error.strerror}.", "Check its path and permissions."
        ) from None


class WavWriter:
    """A 16-bit mono WAV file, written a little at a time. It keeps the first MAX_MINUTES."""

    def __init__(self, path: Path, rate: int = RATE) -> None:
        self._path = path
        self._frames_left = MAX_MINUTES * 60 * rate
        with self._plain_errors():
            self._file = path.open("wb")
        self._wav = wave.Wave_write(self._file)
        self._wav.setparams((1, 2, rate, 0, "NONE", ""))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._plain_errors(), self._file:
            self._wav.close()

    def write(self, samples: Samples) -> None:
        kept = np.clip(np.rint(samples[: self._frames_left] * 32768), -32768, 32767)
        self._frames_left -= len(kept)
        with self._plain_errors():
            self._wav.writeframesraw(kept.astype(np.int16).tobytes())

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"cannot write the audio ({error.strerror})."
            raise Location(self._path).error(cause, "Name another file.") from None


def write_wav(path: Path, samples: Samples, rate: int = RATE) -> None:
    with WavWriter(path, rate) as wav:
        wav.write(samples)


def _check_size(path: Path) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise Location(path).error("this is not a file.", "Name a WAV or FLAC recording.")
    if size == 0:
        raise _empty(path)
    if size > MAX_MEGABYTES * 2**20:
        raise Location(path).error(f"the recording is over {MAX_MEGABYTES} MB.", "Cut it shorter.")


def _is_truncated_wav(stream: BinaryIO) -> bool:
    """Whether the header promises more than there is, which libsndfile forgives in silence."""
    size = stream.seek(0, 2)
    stream.seek(0)
    header = stream.read(12)
    if (header[:4], header[8:]) != (b"RIFF", b"WAVE"):
        return False
    while len(chunk := stream.read(8)) == 8:
        name, length = struct.unpack("<4sI", chunk)
        if name == b"data":
            return bool(size - stream.tell() < length < _UNKNOWN_LENGTH)
        if not name.isascii() or not name.decode().isprintable():
            return False
        stream.seek(length + length % 2, 1)
    return True


def _decode(path: Path, stream: BinaryIO, rate: int) -> Samples:
    try:
        sound = soundfile.SoundFile(stream)
    except (soundfile.SoundFileError, TypeError):  # TypeError: it was named like headerless audio.
        raise Location(path).error("this is not audio.", "Use a WAV or FLAC file.") from None
    with sound:
        if sound.frames > MAX_MINUTES * 60 * sound.samplerate:
            raise Location(path).error(
                f"the recording is over {MAX_MINUTES} minutes.", "Cut it shorter."
            )
        try:
            samples = _read_mono(sound, rate)
        except soundfile.SoundFileError:
            raise _truncated(path) from None
        if sound.tell() < sound.frames:
            raise _truncated(path)
    if not samples.size:
        raise _empty(path)
    if not np.isfinite(samples).all():
        raise Location(path).error(
            "the recording holds samples that are not numbers.", "Make it again."
        )
    return np.clip(samples, -1, 1)


def _read_mono(sound: soundfile.SoundFile, rate: int) -> Samples:
    resampler = soxr.ResampleStream(sound.samplerate, rate, 1)
    blocks = []
    while len(block := sound.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
        blocks.append(resampler.resample_chunk(block.mean(axis=1)))
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return np.concatenate(blocks, dtype=np.float32)


def _empty(path: Path) -> UserError:
    return Location(path).error("the recording is empty.", "Make it again.")


def _truncated(path: Path) -> UserError:
    return Location(path).error("the recording is truncated or damaged.", "Copy or make it again.")
