"""Follows one utterance through the word graph."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from voice_game.language.word_graph import Arcs, Language, Lists, SlotArc, Template, WordArc
from voice_game.language.words import Words, key_of, singulars

_Value = str | int
_Filled = tuple[tuple[str, _Value], ...]
_ARTICLES = ("the", "a")
_MOST_RESPELT_WORDS = 3


class Fit(NamedTuple):
    """A template that fits the words up to `end`."""

    template: Template
    slots: _Filled
    end: int
    liberties: int  # Words that had to be skipped or respelt.


class _Mention(NamedTuple):
    value: _Value
    end: int
    liberties: int


class Lexicon:
    """Look-up tables for one set of lists."""

    def __init__(self, language: Language, lists: Lists) -> None:
        self.spellings = language.spellings
        self.fillers = _by_first_word(language.fillers)
        self.corrections = _by_first_word(language.corrections)
        self.lists = lists
        self.values: dict[str, dict[str, list[_Value]]] = {name: {} for name in lists}
        for name, forms in lists.items():
            for form in forms:
                values = self.values[name].setdefault(key_of(*form.words), [])
                if form.value not in values:
                    values.append(form.value)
        # One more, as a name may be written apart: "cater pillar".
        self.longest = {
            name: 1 + max((len(form.words) for form in forms), default=0)
            for name, forms in lists.items()
        }


def _by_first_word(phrases: Iterable[Words]) -> dict[str, list[Words]]:
    table: dict[str, list[Words]] = {}
    for phrase in phrases:
        keys = tuple(map(key_of, phrase))
        table.setdefault(keys[0], []).append(keys)
    return table


class Walk:
    def __init__(self, lexicon: Lexicon, words: Words) -> None:
        self._lexicon = lexicon
        self.length = len(words)
        self._keys = tuple(map(key_of, words))
        self._spellings = [(key, *lexicon.spellings.get(key, ())) for key in self._keys]
        self._mentions: dict[tuple[str, int], list[_Mention]] = {}
        # For each position, where the next word may be once hesitations are passed over.
        self._onward = [[position] for position in range(len(words) + 1)]
        for position in reversed(range(len(words))):
            for end in self._phrase_ends(lexicon.fillers, position):
                self._onward[position] += self._onward[end]

    def fits(self, arcs: Arcs, start: int) -> list[Fit]:
        """Every template that fits some of the words from `start` on."""
        return [
            Fit(arc, filled, position, liberties)
            for reached, position, filled, liberties in self._visit(arcs, start)
            for arc in reached
            if isinstance(arc, Template)
        ]

    def can_go_on(self, arcs: Arcs) -> bool:
        """Whether all the words fit, and another could follow."""
        for reached, position, _, _ in self._visit(arcs, 0):
            for arc in reached:
                if isinstance(arc, WordArc) and position == self.length:
                    return True
                if isinstance(arc, SlotArc) and self._begins_value(arc.list_name, position):
                    return True
        return False

    def corrections(self, start: int) -> list[int]:
        """Where the words go on after a "no" or an "I mean" at `start`."""
        return [
            end
            for position in self._onward[start]
            for end in self._phrase_ends(self._lexicon.corrections, position)
        ]

    def _visit(self, arcs: Arcs, start: int) -> Iterator[tuple[Arcs, int, _Filled, int]]:
        pending: list[tuple[Arcs, int, _Filled, int]] = [(arcs, start, (), 0)]
        fewest: dict[tuple[int, int, _Filled], int] = {}
        for arcs, arrived, filled, so_far in pending:
            for position in self._onward[arrived]:
                liberties = so_far + position - arrived
                if fewest.get((id(arcs), position, filled), liberties + 1) <= liberties:
                    continue
                fewest[id(arcs), position, filled] = liberties
                yield arcs, position, filled, liberties
                if position == self.length:
                    continue
                spellings = self._spellings[position]
                for arc in arcs:
                    if isinstance(arc, WordArc) and arc.key in spellings:
                        respelt = arc.key != spellings[0]
                        pending.append((arc.then, position + 1, filled, liberties + respelt))
                    elif isinstance(arc, SlotArc):
                        pending += (
                            (arc.then, end, (*filled, (arc.slot, value)), liberties + taken)
                            for value, end, taken in self._mentions_at(arc.list_name, position)
                        )

    def _mentions_at(self, list_name: str, start: int) -> list[_Mention]:
        """Values of a list said at `start`: once, repeated, or corrected to another."""
        if (list_name, start) not in self._mentions:
            once = list(self._values_at(list_name, start))
            found = list(once)
            for first in once:
                for position in self._onward[first.end]:
                    again = self._mentions_at(list_name, position)
                    found += (mention for mention in again if mention.value == first.value)
                for position in self.corrections(first.end):
                    found += self._mentions_at(list_name, position)
                    if position < self.length and self._keys[position] in _ARTICLES:
                        found += self._mentions_at(list_name, position + 1)
            self._mentions[list_name, start] = list(dict.fromkeys(found))
        return self._mentions[list_name, start]

    def _values_at(self, list_name: str, start: int) -> Iterator[_Mention]:
        values = self._lexicon.values.get(list_name, {})
        last = min(start + self._lexicon.longest.get(list_name, 0), self.length)
        for end in range(start + 1, last + 1):
            written = "".join(self._keys[start:end])
            keys = [written, *singulars(written)]
            if end - start <= _MOST_RESPELT_WORDS:
                keys += map("".join, product(*self._spellings[start:end]))
            for key in keys:
                for value in values.get(key, ()):
                    yield _Mention(value, end, key != written)

    def _begins_value(self, list_name: str, start: int) -> bool:
        said = self._keys[start:]
        return any(
            len(form.words) > len(said) and tuple(map(key_of, form.words[: len(said)])) == said
            for form in self._lexicon.lists.get(list_name, ())
        )

    def _phrase_ends(self, phrases: dict[str, list[Words]], start: int) -> Iterator[int]:
        for first in self._spellings[start] if start < self.length else ():
            for phrase in phrases.get(first, ()):
                end = start + len(phrase)
                if self._keys[start + 1 : end] == phrase[1:]:
                    yield end
