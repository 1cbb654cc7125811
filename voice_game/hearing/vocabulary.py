"""Checks that the recogniser knows every word: Vosk drops an unknown one without complaint."""

from collections.abc import Iterator

from voice_game.core.errors import UserError
from voice_game.core.game import Pieces
from voice_game.hearing.recognisers import Recogniser
from voice_game.language.grammar import Grammar
from voice_game.language.word_graph import Arc, Arcs, Template, WordArc
from voice_game.language.words import split_words


def check_vocabulary(grammar: Grammar, pieces: Pieces, recogniser: Recogniser) -> None:
    for word, place in _grammar_words(grammar):
        if not recogniser.knows(word):
            raise UserError(
                f"The speech model does not know the word {word!r}, in the grammar's {place}. "
                "Use an English model, or another word, or list this one under typed_only."
            )
    for kind, members in pieces.items():
        for form in (form for piece in members for form in piece.forms):
            for word in split_words(form):
                if not recogniser.knows(word):
                    raise UserError(
                        f"The speech model does not know the word {word!r}, in the set's {kind}. "
                        "Choose another name, or spell it as everyday words."
                    )


def _grammar_words(grammar: Grammar) -> Iterator[tuple[str, str]]:
    """Each word that must be heard, and where it is. Digits are only ever typed."""
    language = grammar.language
    places = {
        word: f"intent {template.intent}"
        for template, arcs in language.templates.items()
        for word in _words_after(arcs)
    }
    for name, forms in language.lists.items():
        places |= {word: f"list {name}" for form in forms for word in form.words}
    for word, place in places.items():
        if word not in language.typed_only and not word.isdigit():
            yield word, place


def _words_after(arcs: Arcs) -> Iterator[str]:
    pending = list(arcs)
    seen: set[Arc] = set()
    for arc in pending:
        if arc not in seen and not isinstance(arc, Template):
            seen.add(arc)
            pending += arc.then
            if isinstance(arc, WordArc):
                yield arc.word
