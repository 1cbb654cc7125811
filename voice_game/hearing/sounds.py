"""What kind of sound it was, apart from any words: a voice, a clap or neither."""

import numpy as np

from voice_game.hearing.front_end import FRAME, FRAME_SECONDS, RATE, Samples
from voice_game.hearing.utterance import Utterance

_DELIBERATE_DB = 10.0  # Above the room.
_FAINTEST_DB = -65.0

_PITCH_LAGS = slice(RATE // 500, RATE // 70)
_VOICE_BAND_HZ = (70, 1200)
_PERIODIC = 0.4
_SYLLABLE = 0.13  # Seconds.

_CLAP_DB = 15.0  # Above the room.
_FAINTEST_CLAP_DB = -42.0
_LONGEST_CLAPPING = 2.5  # Seconds.
_MOST_CLAPS = 6
_STEP = RATE // 250  # The envelope of a clap is followed in steps of 4 ms.
_SLOWEST_CLAPPING = 175  # Steps from one clap to the next.
_FADING = slice(20, 30)  # Steps after a clap, by which it has died down even in a room.
_CLAP_BAND_HZ = (600, 5000)


def is_deliberate(utterance: Utterance) -> bool:
    return utterance.prominence >= _DELIBERATE_DB and utterance.loudest >= _FAINTEST_DB


def is_spoken(utterance: Utterance) -> bool:
    """Whether the nearest sound had the pitch of a voice for as long as a syllable."""
    loud = np.flatnonzero(utterance.foreground()[:-1]).tolist()
    if not loud or not is_deliberate(utterance):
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
    loud = utterance.prominence >= _CLAP_DB and utterance.loudest >= _FAINTEST_CLAP_DB
    if not loud or utterance.length > _LONGEST_CLAPPING:
        return False
    samples = utterance.samples()
    samples -= samples.mean()
    envelope = 10 * np.log10((samples.reshape(-1, _STEP) ** 2).mean(axis=1) + 1e-12)
    envelope -= envelope.max()
    peaks = np.flatnonzero(envelope > -5)
    onsets = peaks[np.diff(peaks, prepend=-_FADING.stop) > _FADING.start]
    return bool(
        len(onsets) <= _MOST_CLAPS
        and np.diff(onsets).max(initial=0) <= _SLOWEST_CLAPPING
        and all(_is_sudden(envelope, onset) for onset in onsets)
        and _is_broad(samples[max(onsets[0] - 2, 0) * _STEP :][: 3 * FRAME])
        and not is_spoken(utterance)
    )


def _is_sudden(envelope: Samples, onset: int) -> bool:
    before = envelope[max(onset - 10, 0) : max(onset - 3, 0)]
    after = envelope[onset:][_FADING]
    return bool(before.max(initial=-120) < -12 and after.max(initial=-120) < -6)


def _is_broad(burst: Samples) -> bool:
    """A thud is all low notes, and crockery rings at a few high ones."""
    power = np.abs(np.fft.rfft(burst)) ** 2
    frequencies = np.fft.rfftfreq(len(burst), 1 / RATE)
    middle = power[(frequencies > _CLAP_BAND_HZ[0]) & (frequencies < _CLAP_BAND_HZ[1])]
    strongest = np.sort(middle)[-len(middle) // 40 :]
    return bool(middle.sum() > 0.4 * power.sum() and strongest.sum() < 0.4 * middle.sum())
