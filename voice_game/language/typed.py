"""What a line of text means, whether it was typed or written by somebody else's recogniser."""

import re
from collections.abc import Iterator

from voice_game.core.events import Heard
from voice_game.core.turn import Listening
from voice_game.language.grammar import Grammar
from voice_game.language.phrasebook import LONGEST_UTTERANCE, Match, Phrasebook
from voice_game.language.sound_alike import parse_by_ear
from voice_game.language.words import Words, split_words

_OPENING_WORDS = 2  # So many words of a command show that it was meant for the speaker.
_MOST_REWORDED = 2  # Phrases in one text.
_MOST_READINGS = 24
_SOUND_NOTE = re.compile(r"\[[^][]*\]|\([^()]*\)|\*[^*]*\*")  # As in "(laughs)".


def hear_text(grammar: Grammar, listening: Listening, text: str) -> Heard:
    book, words = grammar.phrasebook(listening), split_words(text)
    plain = " ".join(words)
    if match := book.parse(text) or _parse_reworded(book, text):
        return Heard(plain, match.intent, match.slots)
    if (near := parse_by_ear(book, words)) and near.match.intent in listening.expected:
        return Heard(" ".join(near.words), near.match.intent, near.match.slots, sure=False)
    return Heard(plain, sure=_is_thinking_aloud(book, words))


def _parse_reworded(book: Phrasebook, text: str) -> Match | None:
    words = split_words(_SOUND_NOTE.sub(" ", text).replace("\u00bd", " 1/2"))
    if len(words) > LONGEST_UTTERANCE:
        return None
    readings = [words]
    for _ in range(_MOST_REWORDED):
        reworded = (other for each in readings for other in _rewordings(book, each))
        readings = list(dict.fromkeys([*readings, *reworded]))[:_MOST_READINGS]
    return next(filter(None, (book.parse(" ".join(each)) for each in readings)), None)


def _rewordings(book: Phrasebook, words: Words) -> Iterator[Words]:
    for written, meant in book.language.rewordings.items():
        for start in range(len(words)):
            if words[start : (end := start + len(written))] == written:
                yield (*words[:start], *meant, *words[end:])


def _is_thinking_aloud(book: Phrasebook, words: Words) -> bool:
    """It names a piece, at a moment when a name alone is no answer."""
    if book.begun(words[:_OPENING_WORDS]) & book.listening.expected:
        return False
    spoken = f" {' '.join(words)} "
    forms = (form for given in book.listening.lists for form in book.lists[given.name])
    named = [name for form in forms if f" {(name := ' '.join(form.words))} " in spoken]
    return bool(named) and not any(map(book.parse, named))
