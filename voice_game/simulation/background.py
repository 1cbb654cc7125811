"""What goes on in a room meanwhile: grown-ups' talk, or recordings."""

import functools
import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from voice_game.audio.files import read_blocks
from voice_game.audio.samples import Samples, silence
from voice_game.core.errors import Location
from voice_game.simulation.signals import level_of_frames, power_of_frames
from voice_game.simulation.voices import synthetic_voice

_SUFFIXES = {
    *(".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff", ".caf"),
    *(".m4a", ".mp4", ".3gp", ".aac", ".webm", ".amr", ".wma"),
}
_TALKERS = ("woman", "british")
TALK = (
    "I thought we might have pasta this evening, unless you want something else.",
    "Has anybody seen my keys? They were on the shelf by the door.",
    "The forecast says that it will rain all afternoon.",
    "Your grandmother rang, and she is coming over on Sunday.",
    "We need milk, bread and some washing powder.",
    "The meeting was moved to Thursday morning, so I shall be home early.",
    "Somebody left the window open in the bathroom.",
    "Traffic on the bridge is very slow after an earlier accident.",
)


def grown_ups(generator: np.random.Generator) -> Samples:
    """Two of them, in turn, about anything but the game."""
    clips = []
    for turn, index in enumerate(generator.permutation(len(TALK))):
        clips.append(synthetic_voice(_TALKERS[turn % len(_TALKERS)]).say(TALK[index]))
        clips.append(silence(generator.uniform(0.4, 1.6)))
    return np.concatenate(clips)


def recordings_in(path: Path) -> list[Path]:
    """The file itself, or those in and below a folder that are named as sounds."""
    if not path.is_dir():
        return [path]
    named = (each for each in path.rglob("[!.]*") if each.suffix.lower() in _SUFFIXES)
    if not (files := sorted(filter(Path.is_file, named))):
        raise Location(path).error("this folder holds no recording.", "Add a WAV or FLAC file.")
    return files


def played_for_ever(path: Path, generator: np.random.Generator) -> Iterator[Samples]:
    """Shuffled, each at an RMS of one while it sounds, from somewhere in the first one's start."""
    files = recordings_in(path)
    order = itertools.cycle([files[index] for index in generator.permutation(len(files))])
    blocks = (block / np.float32(level_of(file)) for file in order for block in read_blocks(file))
    first = next(blocks)
    return itertools.chain([first[generator.integers(len(first)) :]], blocks)


def level_of(file: Path) -> float:
    return _level_of(file, file.stat().st_mtime_ns if file.is_file() else 0)


@functools.lru_cache(4096)
def _level_of(file: Path, edited: int) -> float:
    if not (level := level_of_frames(np.concatenate([*map(power_of_frames, read_blocks(file))]))):
        raise Location(file).error("the recording is silent.", "Make it again.")
    return level
