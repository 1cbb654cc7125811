"""Makes any text safe to hand to a voice, and cuts it into sentences."""

import math
import re
import textwrap
import unicodedata

# Brackets open phoneme and SSML commands. Quotes only mark a suggested phrase. The rest would
# be read out by name ("asterisk").
_UNSPOKEN = frozenset('[]<>{}()|\\/*_^~`#"“”„«»')
_PLAIN = str.maketrans({"\u2019": "'", "\u02bc": "'", "\N{EM DASH}": ", "})
# espeak-ng reads these letters of Vietnamese, Yoruba and others as code points, and spells the
# rest of the word. It knows the other accents, and says José better with his.
_UNKNOWN_ACCENTS = re.compile("[\u01f8\u01f9\u1e00-\u1e99\u1ea0-\u1ef9]")
_STRAY_SPACE = re.compile(r" (?=[.,!?:;]+(?: |$))")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_CLAUSE_END = re.compile(r"(?<=[.!?,:;]) ")
_LONG_WORD = 10


def speakable(text: str) -> str:
    """The text without markup or control characters, either of which can command espeak-ng."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    plain = _UNKNOWN_ACCENTS.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], plain)
    words = "".join(" " if _is_unspoken(character) else character for character in plain).split()
    return _STRAY_SPACE.sub("", " ".join(words))


def loses_accents(text: str) -> bool:
    """Whether `speakable` takes accents off it, which leaves the voice to guess."""
    return bool(_UNKNOWN_ACCENTS.search(unicodedata.normalize("NFKC", text)))


def sentences(text: str) -> list[str]:
    """The speakable sentences of a text. Punctuation alone is not one."""
    return [sentence for sentence in _SENTENCE_END.split(speakable(text)) if has_words(sentence)]


def breaths(text: str, letters: int) -> list[str]:
    """The text in runs of at most so many letters, cut at punctuation where there is any."""
    runs: list[str] = []
    for clause in _CLAUSE_END.split(text):
        if runs and len(runs[-1]) + len(clause) < letters:
            runs[-1] += f" {clause}"
        elif clause:
            even_width = len(clause) // math.ceil(len(clause) / letters) + _LONG_WORD
            runs += textwrap.wrap(clause, min(even_width, letters))
    return runs


def has_words(text: str) -> bool:
    """Whether there is anything to say. Emoji count, since the voices know their names."""
    return any(character.isalnum() or unicodedata.category(character) == "So" for character in text)


def _is_unspoken(character: str) -> bool:
    return character in _UNSPOKEN or unicodedata.category(character).startswith("C")
