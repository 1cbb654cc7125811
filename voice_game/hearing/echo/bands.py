"""Sound as overlapping spectra, measured and turned down a band at a time."""

import numpy as np
import numpy.typing as npt

from voice_game.audio.samples import FRAME, RATE, Samples

Spectrum = npt.NDArray[np.complex64]

_LOW_EDGES_HZ = (0, 150, 300, 450, 600, 775, 975, 1200, 1450, 1750)
_HIGH_EDGES_HZ = (2100, 2500, 3000, 3600, 4300, 5100, 6000, 7000)
_STARTS = np.array(_LOW_EDGES_HZ + _HIGH_EDGES_HZ) * 2 * FRAME // RATE
_WINDOW = np.sin(np.pi * (np.arange(2 * FRAME) + 0.5) / (2 * FRAME)).astype(np.float32)

WIDTHS = np.diff(_STARTS, append=FRAME + 1)
BANDS = len(WIDTHS)
VOICE = slice(1, BANDS - 1)


def spectrum(frames: Samples) -> Spectrum:
    """Of two frames in a row, or of each row of such pairs."""
    return np.fft.rfft(frames * _WINDOW).astype(np.complex64, copy=False)


def summed(power: Samples) -> Samples:
    """From power by bin to power by band, which adds up to the sound's mean square."""
    return np.asarray(np.add.reduceat(power, _STARTS, axis=-1) / FRAME**2, np.float32)


def band_power(spectra: Spectrum) -> Samples:
    return summed(np.abs(spectra) ** 2)


class Mixer:
    """Turns spectra back into frames, with the room's own noise in place of what is taken out.

    Silence there would teach the listener that the room is quieter than it is.
    """

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._overlap: Samples | None = None

    def mix(self, spectra: Spectrum, kept: Samples, noise: Samples) -> Samples:
        """The earlier frame of each spectrum. `kept` is the share of each band's power to keep."""
        mixed = spectra * np.sqrt(kept).repeat(WIDTHS, axis=1)
        if noise.any():
            hiss = self._random.standard_normal((len(mixed), 2 * FRAME + 2), np.float32)
            filling = np.sqrt((1 - kept) * noise / WIDTHS.astype(np.float32)) * FRAME
            mixed += hiss.view(np.complex64) * filling.repeat(WIDTHS, axis=1)
        pairs: Samples = np.fft.irfft(mixed).astype(np.float32, copy=False) * _WINDOW
        frames = pairs[:, :FRAME]
        frames[1:] += pairs[:-1, FRAME:]
        overlap, self._overlap = self._overlap, pairs[-1, FRAME:]
        if overlap is None:  # The very first frame was passed on before mixing began.
            return frames[1:].ravel()
        frames[0] += overlap
        return frames.ravel()

    def finish(self, last_frame: Samples) -> Samples:
        """The last frame, fading back into the microphone's own sound."""
        overlap, self._overlap = self._overlap, None
        return last_frame[:0] if overlap is None else overlap + last_frame * _WINDOW[FRAME:] ** 2
