"""The instruments that the cues and the pieces' sounds are played on."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import SPEAKER_RATE

Wave = NDArray[np.float64]
Recipes = Mapping[str, Callable[[], Wave]]

_ATTACK = 0.004  # Seconds. Any quicker and a note clicks.
_HIGHEST_HERTZ = 7_500

# Notes, in hertz.
E4, G4 = 329.6, 392.0
C5, D5, E5, F5, G5, A5 = 523.3, 587.3, 659.3, 698.5, 784.0, 880.0
C6, E6, G6 = 1046.5, 1318.5, 1568.0

# Partials, for `struck`.
MARIMBA = ((1, 1), (4, 0.25))
BELL = ((1, 1), (2, 0.35), (3, 0.15), (4.2, 0.08))
WOOD_BLOCK = ((1, 1), (1.6, 0.5), (2.7, 0.3))

_BRASS = (0.7, 1, 0.9, 0.7, 0.5, 0.35, 0.22, 0.14, 0.08, 0.05)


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


def at(starts: Iterable[float], wave: Wave) -> Wave:
    """The same wave at each of these times."""
    return mixed(*((start, wave) for start in starts))


def in_a_row(*waves: Wave, gap: float = 0.0) -> Wave:
    rest = np.zeros_like(clock(gap))
    return np.concatenate([part for wave in waves for part in (rest, wave)][1:])


def pulsed(wave: Wave, hertz: float, depth: float = 1.0) -> Wave:
    """Its level flutters so many times a second."""
    flutter = np.cos(2 * np.pi * hertz * np.arange(len(wave)) / SPEAKER_RATE)
    return np.asarray(wave * (1 - depth * (1 + flutter) / 2))


def wavering(seconds: float, pitch: Sequence[float], rate: float, depth: float) -> Wave:
    """A pitch with vibrato."""
    return curve(seconds, *pitch) * (1 + depth * np.sin(2 * np.pi * rate * clock(seconds)))


def cry(
    seconds: float,
    pitch: Sequence[float] | Wave,
    mouth: Sequence[float],
    *,
    rough: float = 0.0,
    breath: float = 0.03,
) -> Wave:
    """A throat through a mouth, whose first formant moves. `rough` is the pitch's jitter."""
    hertz = pitch if isinstance(pitch, np.ndarray) else curve(seconds, *pitch)
    hertz = hertz * (1 + rough * resonated(noise(seconds, 1), 70, 0.8))
    formant, phase = curve(seconds, *mouth), 2 * np.pi * np.cumsum(hertz) / SPEAKER_RATE
    throat = np.zeros_like(hertz)
    for number in range(1, int(min(4 * max(mouth), _HIGHEST_HERTZ) / hertz.mean()) + 1):
        above = np.log2(number * hertz / formant)
        strength = np.exp(-0.5 * (above / 0.45) ** 2) + 0.3 * np.exp(-8 * (above - 1.3) ** 2)
        throat += strength * (number * hertz < _HIGHEST_HERTZ) * np.sin(number * phase)
    air = breath * resonated(noise(seconds, 2), 1.5 * float(formant.mean()), 0.7)
    return faded(throat / throat.std() + air, attack=min(seconds / 5, 0.08), release=seconds / 2.5)


def rush(seconds: float, *hertz: float, octaves: float = 0.4) -> Wave:
    """Air or water: a band of noise that glides."""
    centre, wave = np.log2(curve(seconds, *hertz)), np.zeros_like(clock(seconds))
    for seed, band in enumerate(np.arange(centre.min(), centre.max() + 0.3, 0.3)):
        nearness = np.maximum(1 - np.abs(centre - band) / 0.3, 0)
        wave += nearness * resonated(noise(seconds, seed), 2**band, octaves)
    return faded(wave, attack=seconds / 4, release=seconds / 3)


def puff(seconds: float, hertz: float, octaves: float = 0.5) -> Wave:
    """A burst of noise that dies at once: a click, a slap or a crack."""
    band = resonated(noise(seconds, round(hertz)), hertz, octaves)
    return faded(band * np.exp(-4 * clock(seconds) / seconds) / 2, release=seconds / 5)


def thud(seconds: float, hertz: float) -> Wave:
    """A skin or a floor. Its overtones carry it on a loudspeaker that has no bass."""
    falling = tone(curve(seconds, 1.5 * hertz, hertz, 0.9 * hertz, 0.85 * hertz), (1, 0.6, 0.3))
    return faded(falling * np.exp(-4 * clock(seconds) / seconds), release=seconds / 5)


def scattered(seconds: float, count: int, grain: Callable[[float], Wave], seed: int = 0) -> Wave:
    """Grains at uneven times, like rain or crumbs. Each is given a pitch ratio near one."""
    random = np.random.default_rng(seed)
    starts = (np.arange(count) + random.uniform(0, 0.8, count)) * seconds / count
    ratios, levels = 2 ** random.uniform(-0.35, 0.35, count), random.uniform(0.5, 1, count)
    grains = zip(starts - starts[0], ratios, levels, strict=True)
    return mixed(*((start, level * grain(ratio)) for start, ratio, level in grains))


def bubble(hertz: float, seconds: float = 0.07) -> Wave:
    """It rings higher as it reaches the surface."""
    return faded(tone(curve(seconds, hertz, 1.9 * hertz)) * np.exp(-2.1 * clock(seconds) / seconds))


def horn(hertz: float, seconds: float, release: float = 0.03) -> Wave:
    time = clock(seconds)
    scoop = 1 - 0.06 * np.exp(-time / 0.015)
    vibrato = 1 + 0.02 * time * np.sin(2 * np.pi * 6 * time)
    return faded(tone(hertz * scoop * vibrato, _BRASS), attack=0.025, release=release)
