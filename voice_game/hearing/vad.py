"""Voice activity detection: cuts samples into frames, and tells sound from the room's noise."""

from typing import NamedTuple, Protocol

import numpy as np

from voice_game.audio.noise import SILENCE, STEADY_FRAMES, NoiseFloor, stands_out
from voice_game.audio.samples import FRAME, RATE, Samples

_SPAN = 512  # Samples in a spectrum, which overlaps the frame before.
_WINDOW = np.hanning(_SPAN + 1)[:-1].astype(np.float32)  # Periodic, so a DC offset leaks nowhere.
_BAND_EDGES_HZ = (150, 400, 700, 1100, 1600, 2300, 3200, 4400, 5800, 7600)
_VOWEL_BANDS = 5
_BATCH = 5  # Frames between reviews of the noise. In a quiet room they are measured together.
_SPANS = np.arange(_BATCH)[:, None] * FRAME + np.arange(_SPAN)
_ASSUMED_QUIET = 20  # Frames of silence taken to precede the first, which may be mid-word.


class Frame(NamedTuple):
    samples: Samples
    audible: bool
    level: float  # dB below full scale.
    vowel: float  # The same, of the low bands where a voice is strong and a clink is not.
    noise: float  # The same, of the room at the time.


class VadProtocol(Protocol):
    """What a listener needs of a detector. Any sound counts: a clap or a hum, as well as words."""

    def add(self, samples: Samples) -> None: ...

    def take(self, *, eager: bool) -> list[Frame]:
        """The next frames, or none. Unless `eager`, it may wait until it has several."""


def _band_matrix() -> Samples:
    frequencies = np.fft.rfftfreq(_SPAN, 1 / RATE)[:, None]
    edges = np.array(_BAND_EDGES_HZ)
    inside = (frequencies >= edges[:-1]) & (frequencies < edges[1:])
    return np.asarray(inside * 2 / (_SPAN * np.sum(_WINDOW**2)), np.float32)


_BANDS = _band_matrix()
_BAND_COUNT = _BANDS.shape[1]
_LEVEL_AND_VOWEL = np.array([(1, band < _VOWEL_BANDS) for band in range(_BAND_COUNT)], np.float32)


class VoiceActivityDetector:
    def __init__(self) -> None:
        self._pending: list[Samples] = []
        self._unmeasured = 0  # Samples.
        self._noise = NoiseFloor(_BAND_COUNT, _ASSUMED_QUIET)
        self._review_noise()

    def add(self, samples: Samples) -> None:
        if not len(samples):
            return
        if not self._pending:
            self._pending.append(np.full(_SPAN - FRAME, samples[0], np.float32))
        self._pending.append(np.array(samples, np.float32))
        self._unmeasured += len(samples)

    def take(self, *, eager: bool) -> list[Frame]:
        """The next few frames. Waiting for a whole batch costs a tenth of a second and less CPU."""
        due = _BATCH - self._noise.frames % _BATCH
        count = min(self._unmeasured // FRAME, due)
        if count < (1 if eager else due):
            return []
        joined = np.concatenate(self._pending) if len(self._pending) > 1 else self._pending[0]
        self._pending = [joined[count * FRAME :]]
        self._unmeasured -= count * FRAME
        return self._measure(joined[: (count - 1) * FRAME + _SPAN], count)

    def _measure(self, samples: Samples, count: int) -> list[Frame]:
        if not np.abs(samples).max() <= 1:
            samples = np.clip(np.nan_to_num(samples), -1, 1)
        power = np.abs(np.fft.rfft(samples[_SPANS[:count]] * _WINDOW)) ** 2 @ _BANDS + SILENCE
        audible = stands_out(power, self._noise.power)
        levels = 10 * np.log10(power @ _LEVEL_AND_VOWEL)
        cut = samples[_SPAN - FRAME :].reshape(count, FRAME)
        frames = [
            Frame(part, is_audible, level, vowel, self._noise_level)
            for part, is_audible, (level, vowel) in zip(
                cut, audible.tolist(), levels.tolist(), strict=True
            )
        ]
        self._noise.add(power)
        seen = self._noise.frames
        if seen % _BATCH == 0 and (frames[-1].audible or seen % STEADY_FRAMES == 0):
            self._review_noise()
        return frames

    def _review_noise(self) -> None:
        self._noise.review()
        self._noise_level = 10 * float(np.log10(self._noise.power.sum()))
