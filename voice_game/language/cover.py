"""The few phrases that teach a recogniser every pair of words in a template.

A recogniser's grammar is a word-pair model, so it needs each pair once, not each sentence.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise, product

from voice_game.language.word_graph import Arc, Arcs, Lists, SlotArc, Template, WordArc
from voice_game.language.words import Words, split_words

_Path = tuple[Arc, ...]


def cover(start: Arcs, lists: Lists) -> list[Words]:
    """Whole commands, in which every member of a list is equally common."""
    usable = frozenset(name for name, forms in lists.items() if forms)
    return [words for path in _covering_paths(start, usable) for words in _fill(path, lists)]


def spell_out(pattern: str, lists: Lists) -> list[Words]:
    """Every phrase like "play {dog} and {dog}", with each value under its first name."""
    choices: list[Iterable[Words]] = []
    for part in pattern.split():
        if part.startswith("{"):
            forms = reversed(lists.get(part.strip("{}"), ()))
            choices.append({form.value: form.words for form in forms}.values())
        else:
            choices.append([split_words(part)])
    return [tuple(chain(*parts)) for parts in product(*choices)]


def _covering_paths(start: Arcs, usable_lists: frozenset[str]) -> Iterator[_Path]:
    @cache
    def shortest_from(arc: Arc) -> _Path | None:
        if isinstance(arc, Template):
            return (arc,)
        if isinstance(arc, SlotArc) and arc.list_name not in usable_lists:
            return None
        endings = [ending for ending in map(shortest_from, arc.then) if ending]
        return (arc, *min(endings, key=len)) if endings else None

    covered: set[tuple[str, str]] = set()
    visited: set[Arc] = set()
    frontier: list[tuple[_Path, Arcs]] = [((), start)]
    for before, arcs in frontier:
        for arc in arcs:
            if (ending := shortest_from(arc)) is None:
                continue
            pairs = set(pairwise(["", *map(_label, before + ending)]))
            if not pairs <= covered:
                covered |= pairs
                yield before + ending
            if arc not in visited and not isinstance(arc, Template):
                visited.add(arc)
                frontier.append(((*before, arc), arc.then))


def _label(arc: Arc) -> str:
    if isinstance(arc, Template):
        return ""
    return arc.word if isinstance(arc, WordArc) else f"{{{arc.list_name}}}"


def _fill(path: _Path, lists: Lists) -> Iterator[Words]:
    """Slots go through their lists together. Neighbours make word pairs, so they are crossed."""
    choices: list[list[Words]] = []
    for previous, arc in pairwise((None, *path)):
        if isinstance(arc, WordArc):
            choices.append([(arc.word,)])
        elif isinstance(arc, SlotArc):
            forms = [form.words for form in lists[arc.list_name]]
            if isinstance(previous, SlotArc):
                forms = [first + second for first, second in product(choices.pop(), forms)]
            choices.append(forms)
    for turn in range(max(map(len, choices), default=0)):
        yield tuple(word for options in choices for word in options[turn % len(options)])
