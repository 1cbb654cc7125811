"""The few phrases that teach a recogniser every pair of words in a template.

A recogniser's grammar is a word-pair model, so it needs each pair once, not each sentence.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise, product

from voice_game.language.word_graph import Lists, SlotStep, Step, Steps, Template, WordStep
from voice_game.language.words import Words, split_words

_Path = tuple[Step, ...]


def cover(start: Steps, lists: Lists) -> list[Words]:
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


def _covering_paths(start: Steps, usable_lists: frozenset[str]) -> Iterator[_Path]:
    @cache
    def shortest_from(step: Step) -> _Path | None:
        if isinstance(step, Template):
            return (step,)
        if isinstance(step, SlotStep) and step.list_name not in usable_lists:
            return None
        endings = [ending for ending in map(shortest_from, step.then) if ending]
        return (step, *min(endings, key=len)) if endings else None

    covered: set[tuple[str, str]] = set()
    visited: set[Step] = set()
    frontier: list[tuple[_Path, Steps]] = [((), start)]
    for before, steps in frontier:
        for step in steps:
            if (ending := shortest_from(step)) is None:
                continue
            pairs = set(pairwise(["", *map(_label, before + ending)]))
            if not pairs <= covered:
                covered |= pairs
                yield before + ending
            if step not in visited and not isinstance(step, Template):
                visited.add(step)
                frontier.append(((*before, step), step.then))


def _label(step: Step) -> str:
    if isinstance(step, Template):
        return ""
    return step.word if isinstance(step, WordStep) else f"{{{step.list_name}}}"


def _fill(path: _Path, lists: Lists) -> Iterator[Words]:
    """Slots go through their lists together. Neighbours make word pairs, so they are crossed."""
    choices: list[list[Words]] = []
    for previous, step in pairwise((None, *path)):
        if isinstance(step, WordStep):
            choices.append([(step.word,)])
        elif isinstance(step, SlotStep):
            forms = [form.words for form in lists[step.list_name]]
            if isinstance(previous, SlotStep):
                forms = [first + second for first, second in product(choices.pop(), forms)]
            choices.append(forms)
    for turn in range(max(map(len, choices), default=0)):
        yield tuple(word for options in choices for word in options[turn % len(options)])
