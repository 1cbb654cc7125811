"""Comparing what was said with what was expected, as a listener would."""

import re
from collections.abc import Iterable

from voice_game.files.typed_text import straighten

_WORD = re.compile(r"\w+(?:'\w+)*")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen"
)
_NUMBERS = {str(number): word for number, word in enumerate(_COUNTING.split())}


def words_of(text: str) -> list[str]:
    words = _WORD.findall(straighten(text).casefold())
    return [_NUMBERS.get(word, word) for word in words]


def contains(sentences: Iterable[str], phrase: str) -> bool:
    """Whole words, in a row, whatever their case and punctuation."""
    wanted = words_of(phrase)
    if not wanted:
        raise ValueError(f"{phrase!r} holds no words to look for")
    return f" {' '.join(wanted)} " in f" {' '.join(words_of(' '.join(sentences)))} "
