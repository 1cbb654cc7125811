"""How well words fit the network's phones. The CMU dictionary says how each is pronounced."""

import bisect
import importlib.util
import itertools
import mmap
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import Samples
from voice_game.hearing.recognisers import UNKNOWN
from voice_game.language.words import Words

PHONES = (
    *("", "AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G"),
    *("HH", "IH", "IY", "JH", "K", "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T"),
    *("TH", "UH", "UW", "V", "W", "Y", "Z", "ZH"),
)
BLANK = 0
_ANY = len(
    PHONES
)  # It stands for the whole of a word that the dictionary lacks, such as "meerkat".
_ANY_COST = 1.1  # For each step of a phone, so that it fits about as well as a right word does.

_MOST_PRONUNCIATIONS = 4  # Of a phrase.
_PASSING_OVER = 1.5  # What it costs, at each step, to take a phone for somebody else's.

_ENTRY = re.compile(rb"([^ (]+)(?:\(\d\))? (.+)\n?")

Pronunciation = tuple[int, ...]


def sphinx_file(name: str) -> Path:
    """Found without importing PocketSphinx, which would load its library."""
    spec = importlib.util.find_spec("pocketsphinx")
    assert spec and spec.origin
    return Path(spec.origin).parent / "model" / "en-us" / name


def pronunciations(words: Words) -> list[Pronunciation]:
    """The usual one first. There are none if a word is not in the dictionary."""
    return _ways(map(_look_up, words))


def _ways(words: Iterable[Sequence[Pronunciation]]) -> list[Pronunciation]:
    ways = itertools.islice(itertools.product(*words), _MOST_PRONUNCIATIONS)
    return [tuple(itertools.chain(*way)) for way in ways]


def sound_the_same(words: Words, others: Words) -> bool:
    return not set(pronunciations(words)).isdisjoint(pronunciations(others))


def fits(phones: Samples, phrases: Sequence[Words]) -> list[float]:
    """Each one's log likelihood less the best path's."""
    ways = [
        _ways(_look_up(word) or [(_ANY,)] for word in phrase if word != UNKNOWN)
        for phrase in phrases
    ]
    anything = np.maximum(phones[:, BLANK], phones.max(axis=1) - _ANY_COST)
    tried = [(), *itertools.chain(*ways)]
    found = iter(_forward(np.column_stack((phones, anything)), tried)[1:].tolist())
    return [max(next(found) for _ in each) for each in ways]


def optional_outside(phones: Samples, steps: slice) -> Samples:
    """Words need not explain the phones before and after these steps, though they may."""
    lenient = phones.copy()
    lenient[:, BLANK] = np.maximum(phones[:, BLANK], phones.max(axis=1) - _PASSING_OVER)
    lenient[steps] = phones[steps]
    return lenient


def _forward(phones: Samples, tried: Sequence[Pronunciation]) -> NDArray[np.float64]:
    """CTC's forward algorithm, for all of them at once."""
    states = np.full((len(tried), 2 * max(map(len, tried)) + 1), BLANK)
    for row, pronunciation in zip(states, tried, strict=True):
        row[1 : 2 * len(pronunciation) : 2] = pronunciation
    may_skip = states[:, 2:] != states[:, :-2]
    forward = np.zeros(states.shape)
    forward[:, 0] = 1
    best = phones.max(axis=1, keepdims=True)
    for step in np.exp(phones - best, dtype=np.float64):
        before = forward.copy()
        forward[:, 1:] += before[:, :-1]
        forward[:, 2:] += before[:, :-2] * may_skip
        forward *= step[states]
    rows, ends = np.arange(len(tried)), 2 * np.array([len(each) for each in tried])
    total = forward[rows, ends] + forward[rows, ends - 1] * (ends > 0)
    return np.asarray(np.log(total + 1e-300))


def likeliest(phones: Samples) -> Pronunciation:
    """What was said, with no dictionary at all."""
    return tuple(phone for phone, _ in itertools.groupby(phones.argmax(axis=1).tolist()) if phone)


@lru_cache(1024)
def _look_up(word: str) -> tuple[Pronunciation, ...]:
    """The dictionary is in order, with each further way of saying a word after the first."""
    dictionary, key = _dictionary(), word.encode()
    place = bisect.bisect_left(range(len(dictionary)), key, key=lambda at: _entry_at(at)[1])
    ways = []
    while place < len(dictionary) and (entry := _entry_at(place))[1] == key:
        ways.append(tuple(map(PHONES.index, entry[2].decode().split())))
        place = entry.end()
    return tuple(ways)


def _entry_at(place: int) -> re.Match[bytes]:
    entry = _ENTRY.match(_dictionary(), _dictionary().rfind(b"\n", 0, place) + 1)
    assert entry
    return entry


@cache
def _dictionary() -> mmap.mmap:
    with sphinx_file("cmudict-en-us.dict").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
