"""Made-up rooms and noise, in far more variety than a shoebox model gives in the time."""

from collections.abc import Sequence

import numpy as np

from voice_game.audio.samples import RATE, Samples
from voice_game.simulation.signals import at_level

RESPONSE = RATE * 6 // 10  # Samples.
_OCTAVES = 125 * 2.0 ** np.arange(7)
_NOISE = 1 << 17


def response(rt60: float, direct_db: float, chance: np.random.Generator) -> Samples:
    """Polack's model, with unit energy: echoes that thicken into noise, whose treble dies first."""
    time = np.arange(RESPONSE) / RATE
    density = np.minimum((time / chance.uniform(0.02, 0.08)) ** 2 + 0.01, 1)
    echoes = chance.standard_normal(RESPONSE) * (chance.random(RESPONSE) < density) / density**0.5
    spectrum, hertz = np.fft.rfft(echoes), np.fft.rfftfreq(RESPONSE, 1 / RATE)
    times = rt60 * (_OCTAVES / 1000) ** chance.uniform(-0.25, 0.05)
    tail = sum(
        np.fft.irfft(spectrum * np.interp(hertz, _OCTAVES, octave)) * 10 ** (-3 * time / seconds)
        for octave, seconds in zip(np.eye(len(_OCTAVES)), times, strict=True)
    ) * (time > chance.uniform(0.001, 0.008))
    tail[0] = np.linalg.norm(tail) * 10 ** (direct_db / 20)
    return np.asarray(tail / np.linalg.norm(tail), np.float32)


def steady_noise(chance: np.random.Generator) -> Samples:
    """Of unit RMS: pink, or from a rumble to a hiss, with bumps and sometimes a hum."""
    hertz = np.fft.rfftfreq(_NOISE, 1 / RATE)
    bumps = np.interp(hertz, _OCTAVES, chance.normal(0, chance.choice((0, 4)), len(_OCTAVES)))
    slope = chance.choice((0.5, chance.uniform(0, 1)))
    shape = (hertz > chance.uniform(20, 150)) / np.maximum(hertz, 1) ** slope * 10 ** (bumps / 20)
    noise = np.fft.irfft(np.fft.rfft(chance.standard_normal(_NOISE)) * shape)
    phase = 2 * np.pi * chance.uniform(50, 400) * np.arange(_NOISE) / RATE
    hum = sum(np.sin(phase * harmonic) * chance.random() / harmonic for harmonic in range(1, 6))
    noise = noise / noise.std() + hum * (chance.random() < 0.15)
    return np.asarray(noise / noise.std(), np.float32)


def stretch(sounds: Sequence[Samples], length: int, chance: np.random.Generator) -> Samples:
    """From somewhere in one of them, which is repeated if need be."""
    sound = sounds[chance.integers(len(sounds))]
    start = chance.integers(len(sound))
    return sound.take(np.arange(start, start + length), mode="wrap")


def at_unit_level(sounds: Sequence[Samples]) -> list[Samples]:
    return [at_level(sound, 1) for sound in sounds]
