"""What kind of sound it was, apart from any words: a voice, a clap or neither."""

import numpy as np

from voice_game.audio.samples import FRAME, FRAME_SECONDS, RATE, Samples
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

_BURST_DB = 12.0  # Above the room.
_FAINTEST_BURST_DB = -55.0
_BODY_DB = 10.0  # The body of a burst is within this of its loudest moment.
_LONGEST_BODY = 18  # Frames.
_SLOWEST_RISE = 2  # Frames.
_FLICKER = 2  # Loud frames no further apart than this are one body.
_MOST_BURSTS = 3
_NOTE_BINS = 4  # About 70 Hz.
_NOTE_SHARE = 0.6


def is_deliberate(utterance: Utterance) -> bool:
    return utterance.prominence >= _DELIBERATE_DB and utterance.loudest >= _FAINTEST_DB


def is_spoken(utterance: Utterance) -> bool:
    return voiced_seconds(utterance) >= _SYLLABLE


def voiced_seconds(utterance: Utterance) -> float:
    """For how long the nearest sound had the pitch of a voice."""
    loud = np.flatnonzero(utterance.foreground()[:-1]).tolist()
    if not loud or not is_deliberate(utterance):
        return 0.0
    window = np.hanning(2 * FRAME)
    pairs = np.stack([utterance.samples(index, index + 2) for index in loud]) * window
    frequencies = np.fft.rfftfreq(4 * FRAME, 1 / RATE)
    in_band = (frequencies > _VOICE_BAND_HZ[0]) & (frequencies < _VOICE_BAND_HZ[1])
    # Magnitude, not power, flattens a resonance, which would otherwise pass for a pitch.
    correlation = np.fft.irfft(np.abs(np.fft.rfft(pairs, 4 * FRAME)) * in_band)
    taper = np.correlate(window, window, "full")[2 * FRAME - 1 :][_PITCH_LAGS] / (window @ window)
    periodicity = (correlation[:, _PITCH_LAGS] / taper).max(axis=1) / (correlation[:, 0] + 1e-12)
    return int(np.count_nonzero(periodicity > _PERIODIC)) * FRAME_SECONDS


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


def is_burst(utterance: Utterance) -> bool:
    """A few short, sudden noises of any shape. A house is full of them, unlike true claps."""
    loud = utterance.prominence >= _BURST_DB and utterance.loudest >= _FAINTEST_BURST_DB
    if not loud or utterance.length > _LONGEST_CLAPPING:
        return False
    levels = np.array([frame.level for frame in utterance.frames[utterance.onset :]])
    loudest = np.flatnonzero(levels > utterance.loudest - _BODY_DB)
    bodies = np.split(loudest, np.flatnonzero(np.diff(loudest) > _FLICKER) + 1)
    start = utterance.onset + int(loudest[0])
    return bool(
        loudest[0] <= _SLOWEST_RISE
        and len(bodies) <= _MOST_BURSTS
        and all(body[-1] - body[0] < _LONGEST_BODY for body in bodies)
        and not _is_note(utterance.samples(max(start - 1, 0), start + 2))
        and not is_spoken(utterance)
    )


def _is_note(burst: Samples) -> bool:
    power = np.abs(np.fft.rfft(burst - burst.mean())) ** 2
    return bool(np.sort(power)[-_NOTE_BINS:].sum() > _NOTE_SHARE * power.sum())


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
