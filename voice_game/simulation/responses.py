"""A room's impulse responses: modelled as a shoebox, or measured."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_game.audio.files import read_blocks
from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import Location

_SPEAKER_OFFSET = (0.0, 0.12, 0.03)  # Metres: both are in one box.
_SPEED_OF_SOUND = 343.0
_CALIBRATION_PASSES = 3
_MAX_ORDER = 80

_LONGEST_MEASURED = 20  # Seconds.
_DIRECT_SOUND = 0.1  # Of the peak.
_LEAD = RATE // 500  # Samples kept before it.


@dataclass(frozen=True)
class Responses:
    player: Samples  # The direct sound has unit gain at one metre.
    talker: Samples
    speaker: Samples  # Unit energy.


def measured_response(path: Path) -> Samples:
    """With unit energy and no wait for the direct sound, since a file's own are arbitrary."""
    response = next(read_blocks(path))
    if len(response) > _LONGEST_MEASURED * RATE or not response.any():
        raise Location(path).error(
            f"this is silent or over {_LONGEST_MEASURED} seconds long, unlike a response.",
            'Sound that plays in the room is its "background".',
        )
    size = np.abs(response)
    response = response[max(int(np.argmax(size > _DIRECT_SOUND * size.max())) - _LEAD, 0) :]
    return np.asarray(response / np.linalg.norm(response), np.float32)


@functools.lru_cache(32)
def shoebox_responses(distance: float, rt60: float, seed: int) -> Responses:
    """A living room, long enough for the distance. The seed moves everybody about a little."""
    import pyroomacoustics as library

    generator = np.random.default_rng(seed)
    size = np.array([max(5.0, distance + 2.0), 4.0, 2.6])
    microphone = np.array([0.6, 1.7, 0.8]) + generator.uniform(-0.2, 0.2, 3)
    heading = np.array([1.0, *generator.uniform(0.02, 0.1, 2)])
    sources = (
        microphone + distance * heading / np.linalg.norm(heading),
        size * (0.7, 0.85, 0.55) + generator.uniform(-0.2, 0.2, 3),
        microphone + _SPEAKER_OFFSET,
    )

    def simulate(source: np.ndarray, absorption: float) -> Samples:
        order = min(int(rt60 * _SPEED_OF_SOUND / size.min()), _MAX_ORDER)
        box = library.ShoeBox(size, RATE, materials=library.Material(absorption), max_order=order)
        box.add_source(source)
        box.add_microphone(microphone)
        box.compute_rir()
        return np.asarray(box.rir[0][0][: round((rt60 + 0.05) * RATE)], np.float32)

    # Sabine's formula is only a first guess for a shoebox, so measure the decay and correct it.
    surface = 2 * float(size @ np.roll(size, 1))
    exponent = 0.161 * float(size.prod()) / (surface * rt60) if rt60 else np.inf
    for _ in range(_CALIBRATION_PASSES if rt60 else 0):
        response = simulate(sources[1], 1 - np.exp(-exponent))
        exponent *= library.experimental.measure_rt60(response, RATE, decay_db=20) / rt60
    player, talker, speaker = (simulate(source, 1 - np.exp(-exponent)) for source in sources)
    return Responses(player, talker, speaker / np.linalg.norm(speaker))
