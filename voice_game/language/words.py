"""Text as plain words, however it was typed or transcribed."""

import re
import unicodedata
from collections.abc import Iterable

Words = tuple[str, ...]

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*|&")
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))
LONGEST_NOISE = 2  # Different words.


def split_words(text: str) -> Words:
    """Lower-case words without accents or punctuation. Text that is all symbols stays as it is."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
        text = "".join(char for char in decomposed if not unicodedata.combining(char))
    text = text.casefold()
    return tuple(_WORD.findall(text) or text.split())


def key_of(*words: str) -> str:
    """What is compared, so that "let's" is "lets" and "Mary Jane" is "maryjane"."""
    return "".join(words).replace("'", "")


def has_phrase(words: Iterable[str], phrase: Iterable[str]) -> bool:
    """Whole words, in a row."""
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


def singulars(key: str) -> list[str]:
    """What this might be the plural of."""
    return [key.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if key.endswith(end)]


def is_sentence(text: str) -> bool:
    """As against a noise: a recogniser makes a word or two of any cry."""
    return len(set(split_words(text))) > LONGEST_NOISE
