"""What has been learnt of a player's voice, and every way in which that may change.

Nothing that is said aloud removes a word, or her first way of saying it: she may have no other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

OWN_NAME = "my name"  # In place of the words, since what she is called may change.

MOST_WORDS = 100
MOST_TAUGHT, MOST_CONFIRMED = 12, 4  # Examples of one word.
A_LESSON = 3  # Examples.


class Origin(StrEnum):
    TAUGHT = "taught"
    SUPERSEDED = "superseded"  # The word has since been taught afresh.
    CONFIRMED = "confirmed"  # In play, by a yes to "Did you say ...?".


@dataclass(frozen=True)
class Example:
    """One saying of a word, as hearing/learnt/examples.py measures it."""

    levels: bytes = field(repr=False)
    origin: Origin = Origin.TAUGHT


LearntVoice = Mapping[str, tuple[Example, ...]]
"""A player's examples, oldest first, by the words that they stand for."""


def has_room(voice: LearntVoice, words: str) -> bool:
    return words in voice or len(voice) < MOST_WORDS


def is_taught(voice: LearntVoice, words: str) -> bool:
    return bool(_split(voice, words)[0])


def taught_afresh(voice: LearntVoice, words: str, examples: Sequence[Example]) -> LearntVoice:
    """The older examples still count, though for less."""
    taught, confirmed = _split(voice, words)
    older = (replace(each, origin=Origin.SUPERSEDED) for each in taught)
    return taught_more({**voice, words: (*confirmed, *older)}, words, examples)


def taught_more(voice: LearntVoice, words: str, examples: Sequence[Example]) -> LearntVoice:
    """The first lesson stays for good, and the latest examples fill the rest."""
    taught, confirmed = _split(voice, words)
    every = [*taught, *examples]
    first, later = every[:A_LESSON], every[A_LESSON:]
    return {**voice, words: (*confirmed, *first, *later[A_LESSON - MOST_TAUGHT :])}


def with_confirmed(voice: LearntVoice, words: str, example: Example) -> LearntVoice:
    """Half of the words are kept free for lessons."""
    if words not in voice and len(voice) >= MOST_WORDS // 2:
        return voice
    taught, confirmed = _split(voice, words)
    latest = [*confirmed, replace(example, origin=Origin.CONFIRMED)][-MOST_CONFIRMED:]
    return {**voice, words: (*latest, *taught)}


def without_confirmed(voice: LearntVoice, example: Example) -> LearntVoice:
    gone = replace(example, origin=Origin.CONFIRMED)
    left = {words: tuple(each for each in voice[words] if each != gone) for words in voice}
    return {words: examples for words, examples in left.items() if examples}


def _split(voice: LearntVoice, words: str) -> tuple[list[Example], list[Example]]:
    examples = voice.get(words, ())
    confirmed = [each for each in examples if each.origin is Origin.CONFIRMED]
    return [each for each in examples if each.origin is not Origin.CONFIRMED], confirmed
