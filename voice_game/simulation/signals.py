"""Levels, filters and the sounds that a script can make without a voice."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import RATE, Samples, silence

SPEECH_LEVEL = 0.05  # The RMS of somebody talking a metre from the microphone: -26 dBFS.
# Seconds long, seconds to fade, and the note, if it has one.
NOISES = {"knock": (0.25, 0.03, 120), "clink": (0.25, 0.03, 3100), "rustle": (0.9, 9.0, None)}

_FRAME = RATE // 50
_ACTIVE_RANGE_DB = 25
_CLAP_SECONDS = 0.12
_CLAP_DECAY_SECONDS = 0.012
_CLAP_PEAK = 0.6
_LOWEST_NOISE_HZ = 100


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def active_level(samples: Samples) -> float:
    """RMS over the frames that hold sound, so that pauses and padding do not lower it."""
    return level_of_frames(power_of_frames(samples))


def power_of_frames(samples: Samples) -> NDArray[np.float64]:
    frames = np.pad(samples, (0, _FRAME - len(samples) % _FRAME)).reshape(-1, _FRAME)
    return np.asarray(np.mean(np.square(frames, dtype=np.float64), axis=1))


def level_of_frames(power: NDArray[np.float64]) -> float:
    return float(np.sqrt(power[_is_active(power)].mean()))


def seconds_sounding(samples: Samples) -> float:
    """Up to its last frame that holds sound. Some voices trail off in hiss."""
    power = power_of_frames(samples)
    return float(np.flatnonzero(_is_active(power))[-1] + 1) * _FRAME / RATE


def _is_active(power: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(power >= power.max() * gain(-_ACTIVE_RANGE_DB) ** 2)


def at_level(samples: Samples, level: float = SPEECH_LEVEL) -> Samples:
    current = active_level(samples)
    return samples * np.float32(level / current) if current else samples


def cropped(samples: Samples) -> Samples:
    """Without the silence at either end."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max(initial=0) * gain(-50))
    return samples[loud[0] : loud[-1] + 1] if loud.size else samples[:0]


def mixed(first: Samples, second: Samples, at: int = 0) -> Samples:
    """Both together, with the second starting so many samples into the first."""
    both = np.zeros(max(len(first), at + len(second)), np.float32)  # np.pad is far slower.
    both[: len(first)] = first
    both[at : at + len(second)] += second
    return both


def convolve(samples: Samples, response: Samples) -> Samples:
    length = len(samples) + len(response) - 1
    size = 1 << length.bit_length()
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum, size)[:length].astype(np.float32)


def pink_noise(length: int, generator: np.random.Generator) -> Samples:
    """Noise of unit RMS that loops without a click. Rumble is left out: it would mask nothing."""
    frequencies = np.fft.rfftfreq(length, 1 / RATE)
    shape = (frequencies >= _LOWEST_NOISE_HZ) / np.sqrt(np.maximum(frequencies, 1))
    noise = np.fft.irfft(np.fft.rfft(generator.standard_normal(length)) * shape, length)
    return np.asarray(noise / noise.std(), np.float32)


def noise_like(sample: Samples) -> Samples:
    """Steady noise with the sample's level and colour, which loops without a click."""
    size = 1 << 16
    spectrum = np.abs(np.fft.rfft((sample - sample.mean()) * np.hanning(len(sample)), size))
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(len(spectrum)))
    noise = np.fft.irfft(spectrum * phases)
    return np.asarray(noise * sample.std() / (noise.std() or 1), np.float32)


def clap(seed: int = 0) -> Samples:
    """One hand clap: a burst of noise that dies within a few hundredths of a second."""
    time = np.arange(round(_CLAP_SECONDS * RATE)) / RATE
    noise = np.random.default_rng(seed).standard_normal(len(time))
    burst = np.convolve(noise, np.hanning(5), "same") * np.exp(-time / _CLAP_DECAY_SECONDS)
    return np.asarray(burst * _CLAP_PEAK / np.abs(burst).max(), np.float32)


def household_noise(name: str, seed: int = 0) -> Samples:
    """One of NOISES, which nobody meant for the speaker."""
    seconds, decay, hertz = NOISES[name]
    time = np.arange(round(seconds * RATE)) / RATE
    generator = np.random.default_rng(seed)
    if hertz is None:
        sound = pink_noise(len(time), generator) * np.hanning(len(time))
    else:
        sound = np.sin(2 * np.pi * hertz * generator.uniform(0.8, 1.2) * time)
    return at_level(np.asarray(sound * np.exp(-time / decay), np.float32))


class Feed:
    """A sound of any length, taken a little at a time. `carry` may give each block a tail."""

    def __init__(
        self, blocks: Iterable[Samples], carry: Callable[[Samples], Samples] = lambda block: block
    ) -> None:
        self.ahead = silence(0)  # Empty only once it is over.
        self._blocks, self._carry = iter(blocks), carry
        self._next_in = 0  # Samples.
        self._fill(0)

    def take(self, length: int) -> Samples:
        self._fill(length)
        taken, self.ahead = self.ahead[:length], self.ahead[length:]
        self._next_in -= length
        return np.concatenate([taken, np.zeros(length - len(taken), np.float32)])

    def _fill(self, length: int) -> None:
        while self._next_in <= length and (block := next(self._blocks, None)) is not None:
            self.ahead = mixed(self.ahead, self._carry(block), self._next_in)
            self._next_in += len(block)
