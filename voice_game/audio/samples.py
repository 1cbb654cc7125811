"""The sample type, and the rates and frames that sound is measured in."""

from collections.abc import Iterable, Iterator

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


def in_blocks(pieces: Iterable[Samples], size: int) -> Iterator[Samples]:
    """The same samples, in blocks that are all of this size but the last."""
    held: list[Samples] = []
    count = 0
    for piece in pieces:
        held.append(piece)
        count += len(piece)
        if count >= size:
            joined, whole = np.concatenate(held), count - count % size
            held, count = [joined[whole:].copy()], count - whole
            yield from joined[:whole].reshape(-1, size)
    if count:
        yield np.concatenate(held)
