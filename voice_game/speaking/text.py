"""Makes any text safe to hand to a voice, and cuts it into sentences."""

import re
import unicodedata

# Brackets open phoneme and SSML commands. Quotes only mark a suggested phrase. The rest would
# be read out by name ("asterisk").
_UNSPOKEN = frozenset('[]<>{}()|\\/*_^~`#"“”„«»')
_PLAIN = str.maketrans({"\N{RIGHT SINGLE QUOTATION MARK}": "'", "\N{EM DASH}": ", "})
_STRAY_SPACE = re.compile(r" (?=[.,!?:;]+(?: |$))")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def speakable(text: str) -> str:
    """The text without markup or control characters, either of which can command espeak-ng."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    words = "".join(" " if _is_unspoken(character) else character for character in plain).split()
    return _STRAY_SPACE.sub("", " ".join(words))


def sentences(text: str) -> list[str]:
    """The speakable sentences of a text. Punctuation alone is not one."""
    return [sentence for sentence in _SENTENCE_END.split(speakable(text)) if has_words(sentence)]


def has_words(text: str) -> bool:
    """Whether there is anything to say. Emoji count, since the voices know their names."""
    return any(character.isalnum() or unicodedata.category(character) == "So" for character in text)


def _is_unspoken(character: str) -> bool:
    return character in _UNSPOKEN or unicodedata.category(character).startswith("C")
