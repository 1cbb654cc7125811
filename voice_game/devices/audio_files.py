"""Recordings on disk, read as the microphone would deliver them."""

import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voice_game.core.errors import UserError

Samples = NDArray[np.float32]

RATE = 16_000
MAX_MEGABYTES = 256
MAX_MINUTES = 60

_BLOCK_FRAMES = 1 << 16
# A recorder that writes to a pipe cannot go back to fill in the length, and leaves a huge one.
_UNKNOWN_LENGTH = 0x7FFF_0000


def read_audio(path: Path) -> Samples:
    """A WAV or FLAC file of any rate and channel count, as 16 kHz mono."""
    try:
        _check_size(path)
        with path.open("rb") as stream:
            if _is_truncated_wav(stream):
                raise _truncated(path)
            stream.seek(0)
            return _decode(path, stream)
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such recording. Check the path.") from None
    except OSError as error:
        raise UserError(f"{path}: cannot read the recording: {error.strerror}.") from None


def write_wav(path: Path, samples: Samples, rate: int = RATE) -> None:
    with open_wav(path, rate) as sound:
        sound.write(np.clip(samples, -1, 1))


def open_wav(path: Path, rate: int = RATE) -> soundfile.SoundFile:
    """A 16-bit mono WAV file to write a little at a time."""
    try:
        path.open("wb").close()  # Python names the cause; libsndfile says only "System error".
    except OSError as error:
        raise UserError(f"{path}: cannot write the audio: {error.strerror}.") from None
    return soundfile.SoundFile(path, "w", rate, channels=1, subtype="PCM_16", format="WAV")


def resample(samples: Samples, rate: float, new_rate: float = RATE) -> Samples:
    return np.asarray(soxr.resample(samples, rate, new_rate), dtype=np.float32)


def _check_size(path: Path) -> None:
    size = path.stat().st_size
    if not path.is_file():
        raise UserError(f"{path}: this is not a file. Name a WAV or FLAC recording.")
    if size == 0:
        raise _empty(path)
    if size > MAX_MEGABYTES * 2**20:
        raise UserError(f"{path}: the recording is over {MAX_MEGABYTES} MB. Cut it shorter.")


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


def _decode(path: Path, stream: BinaryIO) -> Samples:
    try:
        sound = soundfile.SoundFile(stream)
    except (soundfile.SoundFileError, TypeError):  # TypeError: it was named like headerless audio.
        raise UserError(f"{path}: this is not audio. Use a WAV or FLAC file.") from None
    with sound:
        if sound.frames > MAX_MINUTES * 60 * sound.samplerate:
            raise UserError(f"{path}: the recording is over {MAX_MINUTES} minutes. Cut it shorter.")
        try:
            samples = _read_mono(sound)
        except soundfile.SoundFileError:
            raise _truncated(path) from None
        if sound.tell() < sound.frames:
            raise _truncated(path)
    if not samples.size:
        raise _empty(path)
    if not np.isfinite(samples).all():
        raise UserError(f"{path}: the recording holds samples that are not numbers. Make it again.")
    return np.clip(samples, -1, 1)


def _read_mono(sound: soundfile.SoundFile) -> Samples:
    resampler = soxr.ResampleStream(sound.samplerate, RATE, 1)
    blocks = []
    while len(block := sound.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
        blocks.append(resampler.resample_chunk(block.mean(axis=1)))
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return np.concatenate(blocks, dtype=np.float32)


def _empty(path: Path) -> UserError:
    return UserError(f"{path}: the recording is empty. Make it again.")


def _truncated(path: Path) -> UserError:
    return UserError(f"{path}: the recording is truncated or damaged. Copy or make it again.")
