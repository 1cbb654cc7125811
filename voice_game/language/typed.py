"""What a line of text means, whether it was typed or written by somebody else's recogniser."""

from voice_game.core.events import Heard
from voice_game.core.turn import Listening
from voice_game.language.grammar import Grammar
from voice_game.language.phrasebook import Phrasebook
from voice_game.language.words import Words, split_words

_OPENING_WORDS = 2  # So many words of a command show that it was meant for the speaker.


def hear_text(grammar: Grammar, listening: Listening, text: str) -> Heard:
    book, words = grammar.phrasebook(listening), split_words(text)
    plain = " ".join(words)
    if match := book.parse(text):
        return Heard(plain, match.intent, match.slots)
    return Heard(plain, sure=_is_thinking_aloud(book, words))


def _is_thinking_aloud(book: Phrasebook, words: Words) -> bool:
    """It names a piece, at a moment when a name alone is no answer."""
    if book.begun(words[:_OPENING_WORDS]) & book.listening.expected:
        return False
    spoken = f" {' '.join(words)} "
    forms = (form for given in book.listening.lists for form in book.lists[given.name])
    named = [name for form in forms if f" {(name := ' '.join(form.words))} " in spoken]
    return bool(named) and not any(map(book.parse, named))
