"""What kind of sound it was, apart from any words: a voice, a clap or neither."""

import numpy as np

from voice_game.hearing.front_end import FRAME, FRAME_SECONDS, RATE, Samples
from voice_game.hearing.utterance import Utterance

_PITCH_LAGS = slice(RATE // 500, RATE // 70)
_VOICE_BAND_HZ = (70, 1200)
_PERIODIC = 0.6

_STEP = RATE // 250  # The envelope of a clap is followed in steps of 4 ms.
_LOUD_DB = 20.0
_LONGEST_CLAPPING = 2.0


def voiced_seconds(utterance: Utterance) -> float:
    """For how long the nearest sound had the pitch of a voice."""
    loud = np.flatnonzero(utterance.foreground()[:-1])
    if not loud.size:
        return 0.0
    window = np.hanning(2 * FRAME)
    pairs = np.stack([utterance.samples(index, index + 2) for index in loud]) * window
    frequencies = np.fft.rfftfreq(4 * FRAME, 1 / RATE)
    in_band = (frequencies > _VOICE_BAND_HZ[0]) & (frequencies < _VOICE_BAND_HZ[1])
    # The square root flattens a resonance, which would otherwise pass for a pitch.
    correlation = np.fft.irfft(np.abs(np.fft.rfft(pairs, 4 * FRAME)) * in_band)
    taper = np.correlate(window, window, "full")[2 * FRAME - 1 :][_PITCH_LAGS] / (window @ window)
    periodicity = (correlation[:, _PITCH_LAGS] / taper).max(axis=1) / (correlation[:, 0] + 1e-12)
    return float(np.count_nonzero(periodicity > _PERIODIC / 1.5)) * FRAME_SECONDS


def is_clapping(utterance: Utterance) -> bool:
    """One clap or a few: loud, sudden, soon over, and noise rather than a ring or a tick."""
    if utterance.prominence < _LOUD_DB or utterance.length > _LONGEST_CLAPPING:
        return False
    return _is_clap(utterance.samples())


def _is_clap(samples: Samples) -> bool:
    envelope = 10 * np.log10((samples.reshape(-1, _STEP) ** 2).mean(axis=1) + 1e-12)
    top = int(np.argmax(envelope > envelope.max() - 4))
    before, after = envelope[max(top - 10, 0) : max(top - 3, 0)], envelope[top + 25 : top + 35]
    return bool(
        before.max(initial=-120) < envelope.max() - 18
        and after.max(initial=-120) < envelope.max() - 10
    )
