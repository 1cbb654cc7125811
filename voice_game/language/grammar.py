"""Reads hassil template files. One template serves both the parser and the recogniser."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import hassil
import yaml
from hassil.errors import HassilError
from hassil.parser import ParseError

from voice_game.core.errors import Location, UserError
from voice_game.core.turn import IntentFilter
from voice_game.language.parser import Parse, Parser
from voice_game.language.word_graph import (
    Arcs,
    Form,
    Language,
    Meaning,
    Reads,
    SlotArc,
    Stakes,
    Template,
    WordArc,
)
from voice_game.language.words import key_of, split_words

GAMES = "game"  # The list of the games' spoken names.

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PARSERS_KEPT = 64
_KEYS = {
    *("language", "intents", "lists", "expansion_rules", "skip_words", "settings", "responses"),
    *("corrections", "typed_only", "decoys", "usual", "rewordings", "spellings"),
    *("meanings", "mentions"),
    "near_misses",  # It does nothing, but a plugin that has it must still load.
}
_MALFORMED = (HassilError, ParseError, AssertionError, AttributeError, TypeError, ValueError)

_Rules = Mapping[str, hassil.Sentence]
_Tails = dict[str, Arcs]
"""What follows a point in a template: the rest of the current word, then the arcs after it."""


class GrammarFile(NamedTuple):
    path: Path
    language: Language


class Grammar:
    """The shared phrases, and each game's own, which apply only while that game is played.

    Of a game's file, only its names in the list GAMES are heard elsewhere.
    """

    def __init__(self, paths: Iterable[Path], weights: Path) -> None:
        self.weights = weights  # The classifier's, read when they are first needed.
        read = {path: _read(path) for path in paths}
        self._rules = {
            name: rule
            for intents, _ in read.values()
            for name, rule in intents.expansion_rules.items()
        }
        self.shared = [self._compile(path, *contents) for path, contents in read.items()]
        self.games: Mapping[str, GrammarFile] = {}
        self._forget()

    def with_game(self, name: str, path: Path) -> "Grammar":
        return self._with({**self.games, name: self._compile(path, *_read(path))})

    def without_game(self, name: str) -> "Grammar":
        return self._with({other: file for other, file in self.games.items() if other != name})

    def _with(self, games: Mapping[str, GrammarFile]) -> "Grammar":
        other = copy.copy(self)
        other.games = games
        other._forget()
        return other

    def _forget(self) -> None:
        self._parser = lru_cache(_PARSERS_KEPT)(self._build_parser)
        self._shared_language = cache(self.language)  # Every card may need a parser of its own.

    def language(self, game: str | None = None) -> Language:
        """All that applies in a game, or outside any."""
        whole = Language()
        for name, file in self.games.items():
            whole.add(file.language if name == game else file.language.only_list(GAMES))
        for file in self.shared:
            whole.add(file.language)
        return whole

    def parser(self, intent_filter: IntentFilter) -> Parser:
        """The part of the grammar that applies at one moment."""
        return self._parser(intent_filter)

    def parse(self, text: str, intent_filter: IntentFilter) -> Parse | None:
        return self.parser(intent_filter).parse(text)

    def intents(self, game: str | None = None) -> frozenset[str]:
        files = [*self.shared, *([self.games[game]] if game else [])]
        return frozenset(intent for file in files for intent in file.language.intents)

    def is_command(
        self, text: str, games: Iterable[str | None] = (None,), but: frozenset[str] = frozenset()
    ) -> bool:
        """Whether the text ever means something in these, with no pieces or names listed."""
        return any(self.parse(text, IntentFilter(self.intents(g) - but, game=g)) for g in games)

    def _build_parser(self, intent_filter: IntentFilter) -> Parser:
        return Parser(self._shared_language(intent_filter.game), intent_filter)

    def _compile(
        self, path: Path, intents: hassil.Intents, document: Mapping[str, Any]
    ) -> GrammarFile:
        language = Language()
        try:
            _add_templates(language, intents, self._rules | intents.expansion_rules)
            _add_word_lists(language, intents, document)
            _add_free_speech(language, document)
        except (*_MALFORMED, RecursionError) as error:
            raise _unusable(path, error) from error
        return GrammarFile(path, language)


def _add_templates(language: Language, intents: hassil.Intents, rules: _Rules) -> None:
    for name, intent in intents.intents.items():
        if not isinstance(name, str):
            raise TypeError("put quotes round an intent called yes, no, on or off")
        for data in intent.data:
            for sentence in data.sentences:
                template = Template(name, sentence.text or "", data.slots, **data.metadata or {})
                tails = _prepend(
                    sentence.expression, {"": (template,)}, {**rules, **data.expansion_rules}
                )
                language.templates[template] = _close(tails)
    for name, slot_list in intents.slot_lists.items():
        language.lists.setdefault(name, []).extend(_forms(name, slot_list, rules))


def _add_word_lists(
    language: Language, intents: hassil.Intents, document: Mapping[str, Any]
) -> None:
    language.fillers += map(split_words, intents.skip_words)
    language.corrections += map(split_words, document.get("corrections", ()))
    language.typed_only.update(document.get("typed_only", ()))
    language.decoys += " ".join(document.get("decoys", ())).split()
    language.usual += document.get("usual", ())
    for meant, phrases in document.get("rewordings", {}).items():
        language.rewordings |= dict.fromkeys(map(split_words, phrases), split_words(meant))
    for word, spellings in document.get("spellings", {}).items():
        for spelling in spellings:
            language.spellings.setdefault(key_of(spelling), []).append(key_of(word))


def _add_free_speech(language: Language, document: Mapping[str, Any]) -> None:
    for label, given in document.get("meanings", {}).items():
        fields: dict[str, Any] = {
            key: tuple(v) if isinstance(v, list) else v for key, v in (given or {}).items()
        }
        fields["stakes"] = Stakes(fields.get("stakes", Stakes.NONE))
        fields["reads"] = Reads(fields["reads"]) if "reads" in fields else None
        language.meanings[label] = Meaning(**{"intents": (label,), **fields})
    for kind, given in document.get("mentions", {}).items():
        by_value = given if isinstance(given, dict) else {kind: given}
        if not all(isinstance(phrases, str) for phrases in by_value.values()):
            raise TypeError(f"the mentions of {kind} must be text, with commas between them")
        language.mentions[kind] = [
            Form(split_words(phrase), value if given is by_value else phrase.strip())
            for value, phrases in by_value.items()
            for phrase in phrases.split(",")
        ]


def _read(path: Path) -> tuple[hassil.Intents, dict[str, Any]]:
    try:
        document = {"language": "en", "intents": {}, **yaml.load(path.read_bytes(), _LOADER)}
        if unknown := document.keys() - _KEYS:
            raise ValueError(f"{min(map(str, unknown))} is not one of its keys")
        return hassil.Intents.from_dict(document), document
    except OSError as error:
        raise Location(path).error(f"cannot be read ({error.strerror}).", "Add it.") from None
    except (*_MALFORMED, KeyError, yaml.YAMLError) as error:
        raise _unusable(path, error) from error


def _unusable(path: Path, error: Exception) -> UserError:
    cause = f"the key {error} is missing" if isinstance(error, KeyError) else str(error)
    return Location(path).error(
        f"this is not a usable grammar: {' '.join(cause.split())}.",
        "It must be a hassil file, with quotes round each template.",
    )


def _forms(name: str, slot_list: hassil.SlotList, rules: _Rules) -> Iterator[Form]:
    if isinstance(slot_list, hassil.TextSlotList):
        for value in slot_list.values:
            if value.value_out is None:
                raise ValueError(
                    f"a value of the list {name} is a template, so it needs in and out"
                )
            for text in hassil.sample_expression(value.text_in, expansion_rules=dict(rules)):
                yield Form(split_words(text), value.value_out)
    elif isinstance(slot_list, hassil.RangeSlotList):
        for number in range(slot_list.start, slot_list.stop + 1, slot_list.step):
            alone: dict[str, hassil.SlotList] = {name: hassil.RangeSlotList(name, number, number)}
            for text in hassil.sample_expression(hassil.ListReference(name), alone, language="en"):
                yield Form(split_words(text), number)
    else:
        raise TypeError(f"the list {name} is a wildcard, which a recogniser cannot listen for")


def _prepend(expression: hassil.Expression, tails: _Tails, rules: _Rules) -> _Tails:
    """Build from the end backwards, so that alternatives share whatever follows them."""
    match expression:
        case hassil.TextChunk(text=text):
            return _prepend_text(text, tails)
        case hassil.ListReference():
            return {"": (SlotArc(expression.list_name, expression.slot_name, _close(tails)),)}
        case hassil.RuleReference(rule_name=name):
            if name not in rules:
                raise ValueError(f"there is no expansion rule <{name}>")
            return _prepend(rules[name].expression, tails, rules)
        case hassil.Alternative(items=items):
            return _merge(_prepend(item, tails, rules) for item in items)
        case hassil.Permutation(items=[_, _, *_]):
            return _merge(
                _prepend(first, _prepend(rest, tails, rules), rules)
                for first, rest in expression.iterate_permutations()
            )
        case hassil.Group(items=items):
            for item in reversed(items):
                tails = _prepend(item, tails, rules)
    return tails


def _prepend_text(text: str, tails: _Tails) -> _Tails:
    for position, piece in enumerate(reversed(text.split(" "))):
        if position:
            tails = {"": _close(tails)}
        tails = {piece + rest: arcs for rest, arcs in tails.items()}
    return tails


def _merge(branches: Iterable[_Tails]) -> _Tails:
    merged: _Tails = {}
    for branch in branches:
        for rest, arcs in branch.items():
            merged[rest] = tuple(dict.fromkeys(merged.get(rest, ()) + arcs))
    return merged


def _close(tails: _Tails) -> Arcs:
    """Turn the words that start here into arcs."""
    closed: Arcs = ()
    for text, arcs in tails.items():
        for word in reversed(split_words(text)):
            arcs = (WordArc(word, key_of(word), arcs),)
        closed += arcs
    return closed
