"""Finds the names that espeak-ng spells, by comparing their sounds with those of their letters."""

import re
import unicodedata
from collections.abc import Callable

from voice_game.speaking.text import speakable

Phonemes = Callable[[str], str]

_BETWEEN_WORDS = re.compile(r"[\s\d.,&-]+")
_INITIALS = re.compile(r"[A-Z]{1,2}")  # TJ is meant to be spelled.
_STRESS_AND_PAUSES = re.compile(r"_[:!|]*|[\s',;%=#|]")
_OTHER_LANGUAGE = "("  # As in "(ko)": a script that it hands to a voice that can read it.
_LONG_LETTER_NAME = 6  # "E acute" is in no name by chance, as a shorter one may be.
_VOWELS = "AEIOUaeiou"


def is_spelled(name: str, phonemes: Phonemes) -> bool:
    """Whether some of it comes out as the names of letters, or as code points."""
    words = filter(None, _BETWEEN_WORDS.split(speakable(name)))
    return any(_is_spelled(word, phonemes) for word in words if not _INITIALS.fullmatch(word))


def _is_spelled(word: str, phonemes: Phonemes) -> bool:
    def sounds(text: str) -> str:
        return _STRESS_AND_PAUSES.sub("", phonemes(text))

    said = sounds(f"{word} wins")  # LEO is a word when alone, and three letters in a sentence.
    if _OTHER_LANGUAGE in said:
        return False
    # One letter's name is a fair start for Ndidi, and two are for Iola, but not for Grzegorz.
    opening = word if word[0] in _VOWELS else word[:2]
    if len(word) > 1 and opening.isalpha() and said.startswith("".join(map(sounds, opening))):
        return True
    unusual = {
        letter: sounds(letter) for letter in word if letter.isalpha() and not letter.isascii()
    }
    return any(
        name and name in said and (len(name) >= _LONG_LETTER_NAME or not _is_latin(letter))
        for letter, name in unusual.items()
    )


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")
