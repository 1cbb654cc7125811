"""The sample type, and the rates and frames that sound is measured in."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
"""Samples a second, of everything that is heard."""

SPEAKER_RATE = 22_050
"""Samples a second, of everything that is rendered."""

FRAMES_A_SECOND = 50
FRAME = RATE // FRAMES_A_SECOND
FRAME_SECONDS = FRAME / RATE


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(max(round(seconds * rate), 0), np.float32)


def in_pairs(frames: Samples) -> Samples:
    """A row for each frame with the one after it."""
    rows = frames.reshape(-1, FRAME)
    return np.hstack([rows[:-1], rows[1:]])
