"""Recordings that Debian's packages install. docs/sounds.md credits them."""

import os
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voice_game.audio.resampling import resample
from voice_game.audio.samples import SPEAKER_RATE, Samples
from voice_game.core.errors import Location
from voice_game.core.turn import PieceSound

_STAMPS, _FONT = "tuxpaint/stamps", "sounds/sf2/FluidR3_GS.sf2"
PACKAGES = {"tuxpaint-stamps-default": _STAMPS, "fluid-soundfont-gs": _FONT}

_SAMPLE_HEADER = struct.Struct("<20s5I6x")  # Name, start, end, a loop's two ends, and rate.


class _Clip(NamedTuple):
    source: str  # A stamp's path, or the name of a sample in the font.
    start: float
    end: float
    times: int = 1


# Left out for what their spectrograms show: the rabbit shrieks, and the squirrel is mostly hiss.
_CLIPS = {
    "animal.tiger": _Clip("animals/mammals/cats/tiger", 0.95, 1.95),
    "animal.deer": _Clip("animals/mammals/deer/doe", 1.55, 2.5),
    "animal.owl": _Clip("animals/birds/owl", 0, 1.15),
    "animal.pig": _Clip("animals/mammals/pig", 0, 0.6),
    "animal.zebra": _Clip("animals/mammals/equines/zebra", 0, 1.15),
    "animal.goat": _Clip("animals/mammals/bovines/goat", 0, 0.72),
    "animal.lion": _Clip("animals/mammals/cats/lion", 0, 1.15),
    "animal.elephant": _Clip("animals/mammals/elephant", 0.2, 1.4),
    "animal.monkey": _Clip("animals/mammals/apes/chimp", 0.55, 1.75),
    "animal.penguin": _Clip("animals/birds/penguin", 0.2, 1.25),
    "animal.chicken": _Clip("animals/birds/hen", 0, 1.02),
    "animal.horse": _Clip("animals/mammals/equines/horse", 0.5, 1.4),
    "animal.cow": _Clip("animals/mammals/bovines/cow", 0, 1.2),
    "animal.sheep": _Clip("animals/mammals/bovines/sheep", 0, 1.1),
    "animal.donkey": _Clip("animals/mammals/equines/donkey", 0.15, 1.35),
    "animal.duck": _Clip("animals/birds/duck", 0, 1.15),
    "animal.rooster": _Clip("animals/birds/rooster", 0, 1.78),
    "animal.turkey": _Clip("animals/birds/turkey", 0.1, 1.2),
    "animal.cat": _Clip("seasonal/halloween/blackcat", 0.15, 1.35),
    "animal.mouse": _Clip("animals/mammals/rodents/mouse", 0, 0.9),
    "animal.frog": _Clip("animals/amphibians/frog", 0.5, 1.5),
    "animal.cuckoo": _Clip("animals/birds/cuckoo", 0.1, 0.8),
    "animal.seagull": _Clip("animals/birds/seagull", 0.2, 1.3),
    "animal.bumblebee": _Clip("animals/insects/bee", 1.0, 2.0),
    "animal.mosquito": _Clip("animals/insects/mosquito", 1.4, 2.4),
    "animal.grasshopper": _Clip("animals/insects/grasshopper", 0.35, 1.2),
    "animal.dolphin": _Clip("animals/mammals/aquatic/dolphin", 0, 1.0),
    "animal.hippo": _Clip("animals/mammals/hippopotamus", 0.62, 1.8),
    "animal.whale": _Clip("animals/mammals/aquatic/whale", 0.85, 2.05),
    "present.drum": _Clip("hobbies/music/percussion/drum_tomtom_floor", 0, 1.1),
    "present.helicopter": _Clip("Heli", 0, 0.68),
    "dog.spotted dog": _Clip("Dog Bark", 0, 0.21, times=2),
    "bone.squeaky": _Clip("household/rubberduck", 0, 0.34),
    "bone.crunchy": _Clip("food/fruit/apple_red", 0.08, 0.52),
}


def missing_packages() -> list[str]:
    return [package for package, file in PACKAGES.items() if not _find(file)]


def recording(sound: PieceSound) -> Samples | None:
    from voice_game.audio.files import read_audio

    if (clip := _CLIPS.get(sound.name)) is None:
        return None
    is_stamp = "/" in clip.source
    if (path := _find(f"{_STAMPS}/{clip.source}.ogg" if is_stamp else _FONT)) is None:
        return None
    whole = read_audio(path, SPEAKER_RATE) if is_stamp else _sample_in(path, clip.source)
    part = whole[round(clip.start * SPEAKER_RATE) : round(clip.end * SPEAKER_RATE)]
    return np.tile(part, clip.times) if part.any() else None


def _find(file: str) -> Path | None:
    """Debian's own folder is the usual list's last."""
    folders = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    paths = (Path(folder, file) for folder in folders.split(os.pathsep) if folder)
    return next((path for path in paths if os.path.exists(path)), None)  # noqa: PTH110 - never raises


def _sample_in(font: Path, name: str) -> Samples:
    """A SoundFont has all its audio in one chunk, and ends with a table of where each sample is."""
    try:
        data = font.read_bytes()
        audio, table = data.index(b"smpl") + 8, data[data.rindex(b"shdr") + 8 :]
        headers = {row[0].split(b"\0")[0]: row for row in _SAMPLE_HEADER.iter_unpack(table)}
        _, start, end, _, _, rate = headers[name.encode()]
        pcm = np.frombuffer(data, "<i2", end - start, audio + 2 * start)
    except (OSError, ValueError, KeyError, struct.error):
        raise Location(font).error(f"cannot read its sample {name}.", "Install it again.") from None
    return resample((pcm / 32768).astype(np.float32), rate, SPEAKER_RATE)
