"""Parses words into a command, with the templates that are active at one moment."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from voice_game.core.events import Slots
from voice_game.core.turn import IntentFilter
from voice_game.language.walk import Fit, Lexicon, Walk
from voice_game.language.word_graph import Arcs, Form, Language, Lists, WordArc, arcs_after
from voice_game.language.words import Words, key_of, split_words

LONGEST_UTTERANCE = 24  # Words. A command said three times over is shorter.


@dataclass(frozen=True)
class Parse:
    intent: str
    slots: Slots
    template: str
    unfinished: bool = False
    weighty: bool = False
    rare: bool = False


class Parser:
    def __init__(self, language: Language, intent_filter: IntentFilter) -> None:
        self.language = language
        self.intent_filter = intent_filter
        self.lists: Lists = {name: tuple(forms) for name, forms in language.lists.items()} | {
            given.name: tuple(
                Form(split_words(form), entry.value)
                for entry in given.entries
                for form in entry.forms
            )
            for given in intent_filter.lists
        }
        self.starts: dict[str, Arcs] = {}  # How each active intent may begin.
        for template, arcs in language.templates.items():
            if template.intent in intent_filter.intents:
                self.starts[template.intent] = self.starts.get(template.intent, ()) + arcs
        self._start = tuple(arc for arcs in self.starts.values() for arc in arcs)
        self._order = {template: rank for rank, template in enumerate(language.templates)}
        self._lexicon = Lexicon(language, self.lists)

    def parse(self, text: str) -> Parse | None:
        """The command that the whole text gives, allowing for repeats and changes of mind."""
        words = split_words(text)
        if len(words) > LONGEST_UTTERANCE:
            return None
        walk = Walk(self._lexicon, words)

        @cache
        def meaning_from(start: int) -> Parse | None:
            fits = sorted(
                walk.fits(self._start, start), key=lambda found: self._preference(found, text)
            )
            return next(_interpretations(walk, start, fits, meaning_from), None)

        return meaning_from(0)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The key of every word that an active template could take, plurals apart."""
        language = self.language
        phrases = (*language.fillers, *language.corrections)
        forms = (form.words for forms in self.lists.values() for form in forms)
        arcs = (arc.key for arc in arcs_after(self._start) if isinstance(arc, WordArc))
        words = (key_of(word) for phrase in (*phrases, *forms) for word in phrase)
        return frozenset((*arcs, *words, *language.spellings))

    def begun(self, words: Words) -> frozenset[str]:
        """The intents of longer commands that start with these words."""
        if len(words) > LONGEST_UTTERANCE:
            return frozenset()
        walk = Walk(self._lexicon, words)
        return frozenset(intent for intent, arcs in self.starts.items() if walk.can_go_on(arcs))

    def _preference(self, fit: Fit, text: str) -> tuple[int, ...]:
        """Lowest first. The last but one tells apart names that differ only in their accents."""
        return (
            -fit.end,
            fit.liberties,
            fit.template.intent not in self.intent_filter.expected,
            len(fit.slots),
            sum(str(value) not in text for _, value in fit.slots),
            self._order[fit.template],
        )


def _interpretations(
    walk: Walk, start: int, fits: list[Fit], meaning_from: Callable[[int], Parse | None]
) -> Iterator[Parse]:
    for fit in fits:
        first = _as_parse(fit)
        if fit.end == walk.length:
            yield first
        yield from filter(None, map(meaning_from, walk.corrections(fit.end)))
        if start < fit.end < walk.length and (second := meaning_from(fit.end)):
            yield from _said_twice(first, second)
    # "No, three", in answer to "Did you say two?"
    for corrected in map(meaning_from, walk.corrections(start)):
        if corrected and corrected.slots:
            yield corrected


def _as_parse(fit: Fit) -> Parse:
    template = fit.template
    slots = {**template.slots, **dict(fit.slots)}
    marks = template.unfinished, template.weighty, template.rare
    return Parse(template.intent, slots, template.text, *marks)


def _said_twice(first: Parse, second: Parse) -> Iterator[Parse]:
    """One command, if the two agree."""
    agree = all(first.slots.get(name, value) == value for name, value in second.slots.items())
    if first.intent == second.intent and agree:
        fuller = max(second, first, key=lambda match: len(match.slots))
        yield replace(fuller, slots={**first.slots, **second.slots})
