"""What the recogniser is told to expect at one moment."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from voice_game.hearing.recognisers import Decoder, Recogniser
from voice_game.language.cover import cover
from voice_game.language.phrasebook import Match, Phrasebook
from voice_game.language.words import Words

_PARSES_KEPT = 512
_ANSWERS = 900  # How many phrases in all answer the open question,
_EACH_OTHER_INTENT = 12  # against this many for any other command,
_EACH_DECOY = 1  # and this many for a word of ordinary talk.


class Phrases:
    """A moment's phrases, with a decoder for all of them and one for its answers alone."""

    def __init__(self, book: Phrasebook, recogniser: Recogniser) -> None:
        self.book = book
        self._recogniser = recogniser
        self._knows = cache(recogniser.knows)
        self.parse = lru_cache(_PARSES_KEPT)(self._parse)
        lists = {
            name: tuple(form for form in forms if self._can_hear(form.words))
            for name, forms in book.lists.items()
        }
        self.by_intent = {
            intent: list(filter(self._can_hear, cover(steps, lists)))
            for intent, steps in book.starts.items()
        }
        expected = book.listening.expected & self.by_intent.keys()
        self._answers = [
            phrase
            for intent in sorted(expected)
            for phrase in _repeated(self.by_intent[intent], _ANSWERS // len(expected))
        ]

    def _parse(self, words: Words) -> Match | None:
        return self.book.parse(" ".join(words))

    def asks_for_more(self, words: Words) -> bool:
        """Whether these are the first words of an answer."""
        return bool(words) and bool(self.book.begun(words) & self.book.listening.expected)

    @cached_property
    def wants_short_answer(self) -> bool:
        """Whether one word can answer, so that any short remark may have been meant for us."""
        return any(len(phrase) == 1 for phrase in self._answers)

    @cached_property
    def decoder(self) -> Decoder:
        language = self.book.language
        others = [
            phrase
            for intent, phrases in self.by_intent.items()
            if intent not in self.book.listening.expected
            for phrase in _repeated(phrases, _EACH_OTHER_INTENT)
        ]
        asides = [*language.fillers, *language.corrections, *((word,) for word in language.decoys)]
        talk = list(filter(self._can_hear, asides)) * _EACH_DECOY
        return self._recogniser.decoder([*self._answers, *others, *talk])

    @cached_property
    def answer_decoder(self) -> Decoder:
        return self._recogniser.decoder(self._answers)

    def _can_hear(self, words: Iterable[str]) -> bool:
        typed_only = self.book.language.typed_only
        return bool(words) and all(word not in typed_only and self._knows(word) for word in words)


def _repeated(phrases: list[Words], total: int) -> list[Words]:
    """About so many in all, shared equally, but with the shortest given as many as the rest."""
    if not phrases:
        return []
    fewest = min(map(len, phrases))
    shortest = [phrase for phrase in phrases if len(phrase) == fewest]
    return phrases * max(total // 2 // len(phrases), 1) + shortest * (total // 2 // len(shortest))
