"""From an utterance to an example, and how far one example is from others.

What is stored is the network's input, and not its output, so that a better network will still
understand every voice that has been learnt.
"""

from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from voice_game.audio.samples import FRAME_SECONDS, Samples
from voice_game.core.learnt import Example
from voice_game.hearing import network, phones
from voice_game.hearing.conditioning import Conditioning
from voice_game.hearing.learnt.warping import warped_distances
from voice_game.hearing.utterance import Utterance
from voice_game.language.words import Words

LONGEST = 2.0  # Seconds, from the first vowel to the last.

_OWN = 20  # Frames beside the loudest voice in which a softer vowel is still part of the word,
_MARGINS = (15, 20)  # and before and after it, for consonants and the room's noise.
_STEPS_A_DB = 3  # A level is a byte, counted down from the loudest.

_WORD_DB = 28  # A step that is further below the loudest is outside the word.
_CEPSTRA = np.cos(np.pi / network.BANDS * np.outer(np.arange(network.BANDS) + 0.5, np.arange(13)))
_CEPSTRA *= np.sqrt(np.where(np.arange(13), 2, 1) / network.BANDS) / 20  # Beside a unit vector.
_FLOOR = 1e-3

_embeddings: WeakKeyDictionary[Example, Samples] = WeakKeyDictionary()


def example_of(utterance: Utterance) -> Example | None:
    """None if it holds no voice, or too much."""
    loud = np.flatnonzero(utterance.loudest_voice())
    if not loud.size:
        return None
    near = np.flatnonzero(utterance.foreground())
    first, last = near[(near >= loud[0] - _OWN) & (near <= loud[-1] + _OWN)][[0, -1]].tolist()
    if (last - first) * FRAME_SECONDS > LONGEST:
        return None
    samples = Conditioning(utterance).samples(max(first - _MARGINS[0], 0), last + _MARGINS[1])
    power = network.power_in(network.spectra_of(samples), network.mel_bands())
    below = -10 * np.log10(power / power.max() + 1e-20) * _STEPS_A_DB
    return Example(below.round().clip(0, 255).astype(np.uint8).tobytes())


def embedding(example: Example) -> Samples:
    """A row for each 30 ms of the word itself.

    The network's bottleneck tells speech sounds apart in any room. The cepstra of the denoised
    spectrum tell apart what is not speech, and one voice from another.
    """
    if (known := _embeddings.get(example)) is not None:
        return known
    bottleneck, denoised = network.encode(_power(example))
    power = denoised.reshape(-1, network.STRIDE, network.BANDS).mean(axis=1)
    power /= power.mean(axis=1).max()
    inside = np.flatnonzero(power.mean(axis=1) > 10 ** (-_WORD_DB / 10))
    direction = bottleneck / np.linalg.norm(bottleneck, axis=1, keepdims=True)
    rows = np.hstack((direction, np.log(power + _FLOOR) @ _CEPSTRA))
    _embeddings[example] = word = rows[max(inside[0] - 1, 0) : inside[-1] + 2].astype(np.float32)
    return word


def voice_share(example: Example) -> float:
    """How much of its power the network takes for somebody's voice."""
    power = _power(example)
    return float(network.encode(power)[1].sum() / power.sum())


def fit(example: Example, words: Words) -> float:
    """How well these words fit its phones: 0 at best."""
    return phones.fits(network.phones_and_mask(_power(example))[0], [words])[0]


def _power(example: Example) -> Samples:
    below = np.frombuffer(example.levels, np.uint8).reshape(-1, network.BANDS).astype(np.float32)
    return np.asarray(10 ** (-below / _STEPS_A_DB / 10))


def distances(said: Example, others: Sequence[Example]) -> list[float]:
    """About 0.2 for the same word in the same voice, and 0.5 for another."""
    return [*map(float, warped_distances(embedding(said), [*map(embedding, others)]))]


def spread(examples: Sequence[Example]) -> float | None:
    """The mean distance from each to the one before. A single example has none."""
    gaps = [distances(each, [before])[0] for before, each in pairwise(examples)]
    return sum(gaps) / len(gaps) if gaps else None
