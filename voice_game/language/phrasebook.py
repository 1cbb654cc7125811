"""What can be said at one moment, and what a run of words means then."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from voice_game.core.events import Slots
from voice_game.core.turn import Listening
from voice_game.language.walk import Lexicon, Reading, Walk
from voice_game.language.word_graph import Form, Language, Lists, Steps
from voice_game.language.words import Words, split_words

LONGEST_UTTERANCE = 24  # Words. A command said three times over is shorter.


@dataclass(frozen=True)
class Match:
    intent: str
    slots: Slots
    template: str
    unfinished: bool = False
    weighty: bool = False


class Phrasebook:
    def __init__(self, language: Language, listening: Listening) -> None:
        self.language = language
        self.listening = listening
        self.lists: Lists = {name: tuple(forms) for name, forms in language.lists.items()} | {
            given.name: tuple(
                Form(split_words(form), entry.value)
                for entry in given.entries
                for form in entry.forms
            )
            for given in listening.lists
        }
        self.starts: dict[str, Steps] = {}  # How each active intent may begin.
        for template, steps in language.templates.items():
            if template.intent in listening.intents:
                self.starts[template.intent] = self.starts.get(template.intent, ()) + steps
        self._start = tuple(step for steps in self.starts.values() for step in steps)
        self._order = {template: rank for rank, template in enumerate(language.templates)}
        self._lexicon = Lexicon(language, self.lists)

    def parse(self, text: str) -> Match | None:
        """The command that the whole text gives, allowing for repeats and changes of mind."""
        words = split_words(text)
        if len(words) > LONGEST_UTTERANCE:
            return None
        walk = Walk(self._lexicon, words)

        @cache
        def meaning_from(start: int) -> Match | None:
            readings = sorted(
                walk.readings(self._start, start), key=lambda found: self._preference(found, text)
            )
            return next(_interpretations(walk, start, readings, meaning_from), None)

        return meaning_from(0)

    def begun(self, words: Words) -> frozenset[str]:
        """The intents of longer commands that start with these words."""
        if len(words) > LONGEST_UTTERANCE:
            return frozenset()
        walk = Walk(self._lexicon, words)
        return frozenset(intent for intent, steps in self.starts.items() if walk.can_go_on(steps))

    def _preference(self, reading: Reading, text: str) -> tuple[int, ...]:
        """Lowest first. The last but one tells apart names that differ only in their accents."""
        return (
            -reading.end,
            reading.liberties,
            reading.template.intent not in self.listening.expected,
            len(reading.slots),
            sum(str(value) not in text for _, value in reading.slots),
            self._order[reading.template],
        )


def _interpretations(
    walk: Walk, start: int, readings: list[Reading], meaning_from: Callable[[int], Match | None]
) -> Iterator[Match]:
    for reading in readings:
        first = _as_match(reading)
        if reading.end == walk.length:
            yield first
        yield from filter(None, map(meaning_from, walk.corrections(reading.end)))
        if start < reading.end < walk.length and (second := meaning_from(reading.end)):
            yield from _said_twice(first, second)
    # "No, three", in answer to "Did you say two?"
    for corrected in map(meaning_from, walk.corrections(start)):
        if corrected and corrected.slots:
            yield corrected


def _as_match(reading: Reading) -> Match:
    template = reading.template
    slots = {**template.slots, **dict(reading.slots)}
    return Match(template.intent, slots, template.text, template.unfinished, template.weighty)


def _said_twice(first: Match, second: Match) -> Iterator[Match]:
    """One command, if the two agree."""
    agree = all(first.slots.get(name, value) == value for name, value in second.slots.items())
    if first.intent == second.intent and agree:
        fuller = max(second, first, key=lambda match: len(match.slots))
        yield replace(fuller, slots={**first.slots, **second.slots})
