"""What a recording of the test phrase says about the microphone and the room."""

import numpy as np

from voice_game.hearing.front_end import FRAME, RATE, Samples

_LOUD_SHARE = 0.9  # Speech is judged by its loud frames, not by its pauses.
_FLOOR = 1e-12
_FULL_SCALE = 0.98
_DISTINCT = 20.0  # How far an echo's peak stands above the correlation's usual size.


def level_db(samples: Samples) -> float:
    """Relative to full scale."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    return float(10 * np.log10(np.quantile(frames.var(axis=1), _LOUD_SHARE) + _FLOOR))


def clipped_share(samples: Samples) -> float:
    return float(np.mean(np.abs(samples) >= _FULL_SCALE))


def echo_delay(played: Samples, recorded: Samples) -> float | None:
    """Seconds until `played` shows in `recorded`, or None if it does not.

    Only phases are compared (GCC-PHAT), so a room's colour and a voice's pitch do not blur it.
    """
    size = 2 * len(recorded)
    cross = np.fft.rfft(recorded, size) * np.conj(np.fft.rfft(played, size))
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size))
    lags = match[: max(len(recorded) - len(played), 1)]
    peak = int(lags.argmax())
    return peak / RATE if lags[peak] > _DISTINCT * match.mean() else None
