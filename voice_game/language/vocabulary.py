"""Checks that the recogniser knows every word: Vosk drops an unknown one without complaint."""

from collections.abc import Callable

from voice_game.core.errors import Location, UserError
from voice_game.core.game import Pieces
from voice_game.language.grammar import GrammarFile
from voice_game.language.word_graph import WordArc, arcs_after
from voice_game.language.words import split_words

Knows = Callable[[str], bool]


def check_grammar_words(file: GrammarFile, knows: Knows) -> None:
    """Digits are only ever typed."""
    language = file.language
    places = {
        arc.word: f"intent {template.intent}"
        for template, arcs in language.templates.items()
        for arc in arcs_after(arcs)
        if isinstance(arc, WordArc)
    }
    for name, forms in language.lists.items():
        places |= {word: f"list {name}" for form in forms for word in form.words}
    for word, place in places.items():
        if not (word in language.typed_only or word.isdigit() or knows(word)):
            raise Location(file.path).error(
                f"the speech model does not know the word {word!r}, in the grammar's {place}.",
                "Use an English model, or another word, or list this one under typed_only.",
            )


def check_piece_words(pieces: Pieces, knows: Knows) -> None:
    for kind, members in pieces.items():
        for form in (form for piece in members for form in piece.forms):
            if word := next((word for word in split_words(form) if not knows(word)), None):
                raise UserError(
                    f"The speech model does not know the word {word!r}, in the set's {kind}.",
                    "Choose another name, or spell it as everyday words.",
                )
