"""A small neural network with two outputs: the voice without the room, and its phones.

It is a factorised time-delay network (TDNN-F), as Vosk's own is, but fitted on children in noisy
rooms, so that its mistakes are not Vosk's. tools/fit_hearing fits it, with these same features.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import RATE, Samples

WEIGHTS = files("voice_game.hearing") / "fitted" / "network.npz"

HOP = RATE // 100
STRIDE = 3  # Spectra to a step of the network.
STEP_SECONDS = STRIDE * HOP / RATE
BANDS = 48
DILATIONS = (1, 1, 2, 1, 3, 1, 4, 2, 3, 1)  # Of each block, in steps.
MASK_AFTER = 7  # Blocks.
GAINS = (-7.0, 1.5)  # The least and most for a band, as natural logarithms of power.

_ENCODING_BLOCK = 8  # Earlier ones still hold the room, and the last holds little but phones.
_WINDOW = np.sqrt(np.hanning(STRIDE * HOP + 1)[:-1] * 2 / STRIDE).astype(np.float32)
_RANGE = 1e-6  # Of the loudest power. What is fainter counts as silence.
_QUIET = 0.15  # The share of an utterance's spectra that are taken to be the room's.

Spectra = NDArray[np.complexfloating]


class Output(NamedTuple):
    denoised: Samples
    phones: Samples  # A row of log probabilities for each step, with CTC's blank first.


def run(samples: Samples) -> Output:
    spectra = spectra_of(samples)
    phones, gains = phones_and_mask(power_in(spectra, mel_bands()))
    return Output(_samples_of(spectra * (gains @ mel_bands().T))[: len(samples)], phones)


def phones_and_mask(power: Samples) -> tuple[Samples, Samples]:
    layers, gains = _forward(power, len(DILATIONS))
    logits = _linear("phones", _normalised(layers[-1]))
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True), gains


def encode(power: Samples) -> tuple[Samples, Samples]:
    """A late block's bottleneck at each step, and the power in each band without the room's."""
    layers, gains = _forward(power, _ENCODING_BLOCK)
    return _linear(f"narrow.{_ENCODING_BLOCK}", _normalised(layers[-1])), power * gains**2


def _forward(power: Samples, blocks: int) -> tuple[list[Samples], Samples]:
    """The layers as far as so many blocks, and the mask."""
    inputs = features(power)
    layers = [_linear("first", inputs)]
    for index, dilation in enumerate(DILATIONS[:blocks]):
        narrow = _linear(f"narrow.{index}", _normalised(layers[-1]))
        padded = np.pad(narrow, ((dilation, dilation), (0, 0)))
        spliced = np.hstack((padded[: len(narrow)], narrow, padded[2 * dilation :]))
        layers.append(layers[-1] + np.maximum(_linear(f"wide.{index}", spliced), 0))
    masking = _linear("masking", np.hstack((_normalised(layers[MASK_AFTER]), inputs)))
    gains = _linear("mask", np.maximum(masking, 0)).reshape(-1, BANDS).clip(*GAINS)
    return layers, np.exp(gains / 2)


def _linear(name: str, inputs: Samples) -> Samples:
    return np.asarray(inputs @ weights()[f"{name}.weight"].T + weights()[f"{name}.bias"])


def spectra_of(samples: Samples) -> Spectra:
    """A whole number of steps of them. Earlier axes, here and below, are a batch."""
    after = HOP + -samples.shape[-1] % len(_WINDOW)
    padded = np.pad(samples, [*[(0, 0)] * (samples.ndim - 1), (HOP, after)])
    frames = np.lib.stride_tricks.sliding_window_view(padded, len(_WINDOW), axis=-1)
    # With no norm, numpy would work in double precision.
    return np.fft.rfft(frames[..., ::HOP, :] * _WINDOW, norm="ortho")


@cache
def mel_bands(warp: float = 1.0) -> Samples:
    """Triangles that sum to one at every frequency. A warp above 1 makes a throat smaller."""
    hertz = np.fft.rfftfreq(len(_WINDOW), 1 / RATE)
    warped = np.interp(hertz, (0, RATE / 3, RATE / 2), (0, warp * RATE / 3, RATE / 2))
    mels = np.log1p(warped / 700)
    distances = np.abs((mels / mels[-1] * (BANDS - 1))[:, None] - np.arange(BANDS))
    return np.asarray(np.maximum(1 - distances, 0), np.float32)


def power_in(spectra: Spectra, bands: Samples) -> Samples:
    return np.asarray((spectra.real**2 + spectra.imag**2) @ bands, np.float32)


def loudest(power: Samples) -> Samples:
    return np.asarray(power.mean(axis=-1, keepdims=True).max(axis=-2, keepdims=True) + 1e-20)


def features(power: Samples) -> Samples:
    """Each step's levels, beside the room's. They do not depend on how loud the whole is."""
    levels = np.log(power / loudest(power) + _RANGE) / 4 + 1
    rank = int(levels.shape[-2] * _QUIET)
    room = np.partition(levels, rank, axis=-2)[..., rank : rank + 1, :]
    steps = levels.reshape(*levels.shape[:-2], -1, STRIDE * BANDS)
    return np.concatenate((steps, np.broadcast_to(room, (*steps.shape[:-1], BANDS))), axis=-1)


def _samples_of(spectra: Spectra) -> Samples:
    pieces = (np.fft.irfft(spectra, norm="ortho") * _WINDOW).reshape(-1, STRIDE, HOP)
    hops = np.zeros((len(pieces) + STRIDE - 1, HOP), np.float32)
    for part in range(STRIDE):
        hops[part : part + len(pieces)] += pieces[:, part]
    return hops.ravel()[HOP:]


def _normalised(layer: Samples) -> Samples:
    centred = layer - layer.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt((centred**2).mean(axis=1, keepdims=True) + 1e-5))


@cache
def weights() -> dict[str, Samples]:
    """Each row of a matrix is stored as bytes and a scale."""
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return {
            name: np.asarray(stored[name] * stored.get(f"{name}.scale", 1), np.float32)
            for name in stored
            if not name.endswith(".scale")
        }
