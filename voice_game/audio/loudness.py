"""Trims sounds, and brings them all to one loudness."""

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import SPEAKER_RATE, Samples

LOUDNESS = 0.14
"""The weighted RMS of every sound at full volume. Speech any louder would clip."""

_PEAK = 0.95
_KNEE = 0.7
_FRAME = SPEAKER_RATE // 50
_SILENCE = 0.01  # Of the peak.
_GATE = 0.1  # Of the mean power. Frames below it are pauses, which the ear does not average in.
_MARGIN = SPEAKER_RATE // 100


def trimmed(samples: Samples) -> Samples:
    """Without the silence at either end, and faded so that neither end clicks."""
    size = np.abs(samples)
    audible = np.flatnonzero(size > _SILENCE * size.max(initial=0))
    if not audible.size:
        return samples[:0]
    kept = samples[max(audible[0] - _MARGIN, 0) : audible[-1] + _MARGIN].copy()
    fade = np.linspace(0, 1, min(_MARGIN // 4, len(kept)), dtype=np.float32)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    return kept


def loudness(samples: Samples) -> float:
    """RMS as the ear takes it: weighted like ITU-R BS.1770, and leaving out the pauses."""
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    power = np.abs(np.fft.rfft(frames)) ** 2 @ _WEIGHTS
    if not power.any():
        return 0.0
    return float(np.sqrt(power[power >= _GATE * power.mean()].mean()))


def levelled(samples: Samples) -> Samples:
    """At the common loudness, with any peak that would clip rounded off."""
    level = loudness(samples)
    if level == 0:
        return samples
    scaled = samples * np.float32(LOUDNESS / level)
    peaks = np.abs(scaled) > _KNEE
    room = _PEAK - _KNEE
    excess = np.abs(scaled[peaks]) - _KNEE
    scaled[peaks] = np.sign(scaled[peaks]) * (_KNEE + room * np.tanh(excess / room))
    return scaled


def _weights() -> NDArray[np.float64]:
    """Turns a frame's spectrum into its mean square, with less bass and 4 dB more treble."""
    hertz = np.fft.rfftfreq(_FRAME, 1 / SPEAKER_RATE)
    bass_cut = hertz**2 / (hertz**2 + 60**2)
    treble_shelf = 1 + 1.5 * hertz**4 / (hertz**4 + 1700**4)
    return np.asarray(bass_cut * treble_shelf * 2 / _FRAME**2, np.float64)


_WEIGHTS = _weights()
