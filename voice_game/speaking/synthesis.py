"""The instruments that the cues are played on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import SPEAKER_RATE

Wave = NDArray[np.float64]

_ATTACK = 0.004  # Seconds. Any quicker and a note clicks.
_HIGHEST_HERTZ = 7_500


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * SPEAKER_RATE), dtype=np.float64) / SPEAKER_RATE


def curve(seconds: float, *values: float) -> Wave:
    """Passes through the values at even steps: a pitch that glides, or a level that swells."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def tone(hertz: Wave, harmonics: Sequence[float] = (1,)) -> Wave:
    """Follows a pitch, with each harmonic at the given strength."""
    phase = 2 * np.pi * np.cumsum(hertz) / SPEAKER_RATE
    wave = np.zeros_like(hertz)
    for number, strength in enumerate(harmonics, start=1):
        if number * hertz.max() < _HIGHEST_HERTZ:
            wave += strength * np.sin(number * phase)
    return wave


def faded(wave: Wave, attack: float = _ATTACK, release: float = 0.02) -> Wave:
    time = np.arange(len(wave)) / SPEAKER_RATE
    edges = np.minimum(np.minimum(time / attack, time[::-1] / release), 1)
    return np.asarray(wave * np.sin(edges * np.pi / 2) ** 2)


def struck(hertz: float, seconds: float, partials: Sequence[tuple[float, float]]) -> Wave:
    """A bar or a bell. Each partial is a pitch ratio and a strength; high ones die first."""
    time = clock(seconds)
    wave = np.zeros_like(time)
    for ratio, strength in partials:
        if hertz * ratio < _HIGHEST_HERTZ:
            decay = np.exp(-3.5 * np.sqrt(ratio) * time / seconds)
            wave += strength * decay * np.sin(2 * np.pi * hertz * ratio * time)
    return faded(wave, release=seconds / 5)


def noise(seconds: float, seed: int) -> Wave:
    return np.random.default_rng(seed).standard_normal(len(clock(seconds)))


def resonated(wave: Wave, hertz: float, octaves: float) -> Wave:
    """Only a band of the wave, as through a mouth or a tube, at unit RMS."""
    pitches = np.maximum(np.fft.rfftfreq(len(wave), 1 / SPEAKER_RATE), 1)
    band = np.exp(-0.5 * (np.log2(pitches / hertz) / octaves) ** 2)
    result = np.fft.irfft(np.fft.rfft(wave) * band, len(wave))
    return np.asarray(result / result.std())


def mixed(*entries: tuple[float, Wave]) -> Wave:
    """Each wave starting at its own time, in seconds."""
    placed = [(round(start * SPEAKER_RATE), wave) for start, wave in entries]
    result = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        result[start : start + len(wave)] += wave
    return result
