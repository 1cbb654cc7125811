"""Templates as a graph of words, which the parser walks and the recogniser's phrases cover."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from voice_game.core.events import Slots
from voice_game.language.words import Words, key_of


@dataclass(frozen=True, eq=False)
class Template:
    intent: str
    text: str
    slots: Slots  # Values that the template implies.
    unfinished: bool = False  # People often pause here and then say more.
    weighty: bool = False  # Acting on it by mistake is costly, so it needs more evidence.
    rare: bool = False  # It is far likelier to be a mishearing than meant.


@dataclass(frozen=True, eq=False)
class WordArc:
    word: str
    key: str
    then: "Arcs"


@dataclass(frozen=True, eq=False)
class SlotArc:
    list_name: str
    slot: str
    then: "Arcs"


Arc = WordArc | SlotArc | Template
"""A word to say, a slot to fill, or the end of a template."""

Arcs = tuple[Arc, ...]
"""Everything that may come next."""


@dataclass(frozen=True)
class Form:
    """One way to say one value of a list."""

    words: Words
    value: str | int


class Stakes(StrEnum):
    """What it would cost to act on a loose reading that was wrong."""

    NONE = "none"  # She only gets an answer that she did not want.
    UPSET = "upset"  # It stops, waits or sounds different, until she says otherwise.
    MOVE = "move"  # It answers for her.
    UNASKED = "unasked"  # It changes the game, though nobody asked her a question.


class Reads(StrEnum):
    """How an answer is found in her words."""

    CHOICE = "choice"
    REFUSAL = "refusal"  # A choice, made by ruling an option out.
    CALL = "call"  # A choice that she announces, so that it counts in a race.
    COUNT = "count"
    AGE = "age"


@dataclass(frozen=True)
class Meaning:
    """What one of the classifier's labels comes to. docs/grammar.md explains each field."""

    intents: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    slots: Slots = field(default_factory=dict)
    takes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    reads: Reads | None = None
    stakes: Stakes = Stakes.NONE
    noise: bool = False


@dataclass
class Language:
    """What one grammar file says, or several together."""

    templates: dict[Template, Arcs] = field(default_factory=dict)
    lists: dict[str, list[Form]] = field(default_factory=dict)
    fillers: list[Words] = field(default_factory=list)
    corrections: list[Words] = field(default_factory=list)
    spellings: dict[str, list[str]] = field(default_factory=dict)  # As written: may stand for.
    rewordings: dict[Words, Words] = field(default_factory=dict)  # Likewise, for whole phrases.
    typed_only: set[str] = field(default_factory=set)
    usual: list[str] = field(default_factory=list)  # Words and {list}s, as the speaker teaches.
    decoys: list[str] = field(default_factory=list)
    meanings: dict[str, Meaning] = field(default_factory=dict)  # By label.
    mentions: dict[str, list[Form]] = field(default_factory=dict)  # By kind.

    @property
    def intents(self) -> set[str]:
        meant = (meaning.intents for meaning in self.meanings.values())
        return {template.intent for template in self.templates}.union(*meant)

    def slots_by_intent(self, *, loose: bool) -> dict[str, set[str]]:
        """Those that its templates fill, and with `loose` those that its meanings do too."""
        slots: dict[str, set[str]] = {}
        for template, arcs in self.templates.items():
            spoken = (arc.slot for arc in arcs_after(arcs) if isinstance(arc, SlotArc))
            slots.setdefault(template.intent, set()).update(template.slots, spoken)
        for meaning in self.meanings.values() if loose else ():
            for intent in meaning.intents:
                slots.setdefault(intent, set()).update(meaning.slots, meaning.takes, meaning.needs)
        return slots

    def add(self, other: "Language") -> None:
        self.templates |= other.templates
        self.fillers += other.fillers
        self.corrections += other.corrections
        self.rewordings |= other.rewordings
        self.typed_only |= other.typed_only
        self.usual += other.usual
        self.decoys += other.decoys
        self.meanings = other.meanings | self.meanings  # A game's own come first.
        for kind, forms in other.mentions.items():
            self.mentions[kind] = [*self.mentions.get(kind, ()), *forms]
        for name, forms in other.lists.items():
            self.lists[name] = [*self.lists.get(name, ()), *forms]
        for written, meant in other.spellings.items():
            self.spellings[written] = [*self.spellings.get(written, ()), *meant]

    def only_list(self, name: str) -> "Language":
        """One list, the other ways to write or hear its words, and all that can be mentioned."""
        forms = self.lists.get(name, [])
        words = {word for form in forms for word in form.words}
        keys = set(map(key_of, words))
        return Language(
            lists={name: forms},
            mentions=self.mentions,
            spellings={w: [k for k in meant if k in keys] for w, meant in self.spellings.items()},
            rewordings={
                w: meant for w, meant in self.rewordings.items() if meant and words >= {*meant}
            },
            typed_only=self.typed_only & words,
        )


Lists = Mapping[str, tuple[Form, ...]]


def arcs_after(arcs: Arcs) -> Iterator[WordArc | SlotArc]:
    """Every word and slot that can be reached, once each."""
    pending = list(arcs)
    seen: set[Arc] = set()
    for arc in pending:
        if arc not in seen and not isinstance(arc, Template):
            seen.add(arc)
            pending += arc.then
            yield arc
