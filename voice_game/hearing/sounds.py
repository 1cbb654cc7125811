"""What kind of sound it was, apart from any words: a voice, a clap or neither."""

import numpy as np

from voice_game.hearing.front_end import FRAME, FRAME_SECONDS, RATE
from voice_game.hearing.utterance import Utterance

_DELIBERATE_DB = 12.0  # Above the room.
_FAINTEST_DB = -60.0

_PITCH_LAGS = slice(RATE // 500, RATE // 70)
_VOICE_BAND_HZ = (70, 1200)
_PERIODIC = 0.4
_SYLLABLE = 0.1  # Seconds.

_FAINTEST_CLAP_DB = -42.0
_LONGEST_CLAPPING = 2.5  # Seconds.
_MOST_CLAPS = 6
_STEP = RATE // 250  # The envelope of a clap is followed in steps of 4 ms.
_CLAP_BAND_HZ = (600, 5000)


def is_deliberate(utterance: Utterance) -> bool:
    return utterance.prominence >= _DELIBERATE_DB and utterance.loudest >= _FAINTEST_DB


def is_spoken(utterance: Utterance) -> bool:
    """Whether the nearest sound had the pitch of a voice for as long as a syllable."""
    loud = np.flatnonzero(utterance.foreground()[:-1])
    if not loud.size or not is_deliberate(utterance):
        return False
    window = np.hanning(2 * FRAME)
    pairs = np.stack([utterance.samples(index, index + 2) for index in loud]) * window
    frequencies = np.fft.rfftfreq(4 * FRAME, 1 / RATE)
    in_band = (frequencies > _VOICE_BAND_HZ[0]) & (frequencies < _VOICE_BAND_HZ[1])
    # Magnitude, not power, flattens a resonance, which would otherwise pass for a pitch.
    correlation = np.fft.irfft(np.abs(np.fft.rfft(pairs, 4 * FRAME)) * in_band)
    taper = np.correlate(window, window, "full")[2 * FRAME - 1 :][_PITCH_LAGS] / (window @ window)
    periodicity = (correlation[:, _PITCH_LAGS] / taper).max(axis=1) / (correlation[:, 0] + 1e-12)
    return bool(np.count_nonzero(periodicity > _PERIODIC) * FRAME_SECONDS >= _SYLLABLE)


def is_clapping(utterance: Utterance) -> bool:
    """One clap or a few: loud, sudden, soon over, and neither a thud nor a clink."""
    loud = is_deliberate(utterance) and utterance.loudest >= _FAINTEST_CLAP_DB
    if not loud or utterance.length > _LONGEST_CLAPPING:
        return False
    samples = utterance.samples()
    samples -= samples.mean()
    envelope = 10 * np.log10((samples.reshape(-1, _STEP) ** 2).mean(axis=1) + 1e-12)
    peaks = np.flatnonzero(envelope > envelope.max() - 5)
    onsets = peaks[np.diff(peaks, prepend=-100) > 20]
    # Within 12 ms it rises by 12 dB, and within 80 ms it has fallen by 6.
    sudden = all(
        envelope[max(onset - 10, 0) : max(onset - 3, 0)].max(initial=-120) < envelope.max() - 12
        and envelope[onset + 20 : onset + 30].max(initial=-120) < envelope.max() - 6
        for onset in onsets
    )
    if not sudden or len(onsets) > _MOST_CLAPS:
        return False
    burst = samples[max(onsets[0] - 2, 0) * _STEP :][: 3 * FRAME]
    power = np.abs(np.fft.rfft(burst)) ** 2
    frequencies = np.fft.rfftfreq(len(burst), 1 / RATE)
    in_band = (frequencies > _CLAP_BAND_HZ[0]) & (frequencies < _CLAP_BAND_HZ[1])
    return bool(power[in_band].sum() > 0.4 * power.sum()) and not is_spoken(utterance)
