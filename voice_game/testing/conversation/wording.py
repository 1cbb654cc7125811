"""Comparing what was said with what was expected, as a listener would."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"\w+(?:'\w+)*")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def contains(sentences: Iterable[str], phrase: str) -> bool:
    """Whole words, in a row, whatever their case and punctuation."""
    wanted = words_of(phrase)
    if not wanted:
        raise ValueError(f"{phrase!r} holds no words to look for")
    return f" {' '.join(wanted)} " in f" {' '.join(words_of(' '.join(sentences)))} "
