"""Stammers and repeats count once."""

import re
from collections.abc import Container

from voice_game.language.words import Words

_LONGEST_REPEAT = 8  # Words.
_VOWEL_ADDED = re.compile(r"(?<=[^aeiou])[aeiou]?h$")  # "Puh, puh, poodle".


def fluent(words: Words, whole: Container[str] = (), names: Container[str] = ()) -> Words:
    """One of the `whole` words is a false start only before one of the `names`, or if repeated."""
    kept: list[str] = []
    for index in reversed(range(len(words))):
        word = words[index]
        if kept and kept[-1] != word and kept[-1].startswith(_VOWEL_ADDED.sub("", word)):
            stuck = word in words[max(index - 1, 0) : index] + words[index + 1 : index + 2]
            if word not in whole or stuck or (kept[-1] in names and len(word) > 1):
                continue
        kept.append(word)
    return _said_once(kept[::-1])


def _said_once(words: list[str]) -> Words:
    kept: list[str] = []
    for word in words:
        kept.append(word)
        for length in range(1, min(len(kept) // 2, _LONGEST_REPEAT) + 1):
            if kept[-length:] == kept[-2 * length : -length]:
                del kept[-length:]
                break
    return tuple(kept)
