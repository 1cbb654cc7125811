"""A family's own recordings, which come from a phone with fumbling before and after."""

from pathlib import Path

import numpy as np

from voice_game.audio.samples import SPEAKER_RATE, Samples
from voice_game.core.errors import Location
from voice_game.core.turn import PieceSound

LONGEST_FILE, LONGEST_PLAYED = 60, 1.5  # Seconds.

_FRAME = SPEAKER_RATE // 100
_FAINTEST = 1e-3  # RMS. Anything fainter would be turned up into a roar of hiss.
_BACKGROUND = 0.01  # Of the loudest frame's power.


def recording(sound: PieceSound) -> Samples | None:
    return excerpt(sound.file) if sound.file else None


def excerpt(path: Path) -> Samples:
    """Its loudest stretch. Raises UserError."""
    from voice_game.audio.files import read_blocks

    samples = np.zeros(0, np.float32)
    for block in read_blocks(path, SPEAKER_RATE):
        if len(samples := np.concatenate((samples, block))) > LONGEST_FILE * SPEAKER_RATE:
            raise Location(path).error(f"it is over {LONGEST_FILE} seconds.", "Cut it shorter.")
    power = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME).var(axis=1)
    if power.max() < _FAINTEST**2:
        raise Location(path).error("it is silent.", "Record it again, from closer.")
    length = min(round(LONGEST_PLAYED * SPEAKER_RATE / _FRAME), len(power))
    first = int(np.convolve(power, np.ones(length), "valid").argmax())
    stretch = power[first : first + length]
    start, end = first + np.flatnonzero(stretch > _BACKGROUND * stretch.max())[[0, -1]]
    kept = samples[max(start - 2, 0) * _FRAME : (end + 3) * _FRAME]
    return np.asarray(kept - kept.mean())
