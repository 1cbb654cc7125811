"""Templates as a graph of words, which the parser walks and the recogniser's phrases cover."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_game.core.events import Slots
from voice_game.language.words import Words


@dataclass(frozen=True, eq=False)
class Template:
    intent: str
    text: str
    slots: Slots  # Values that the template implies.
    unfinished: bool = False  # People often pause here and then say more.
    weighty: bool = False  # Acting on it by mistake is costly, so it needs more evidence.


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


@dataclass
class Language:
    """All that the grammar files say."""

    templates: dict[Template, Arcs] = field(default_factory=dict)
    lists: dict[str, list[Form]] = field(default_factory=dict)
    fillers: list[Words] = field(default_factory=list)
    corrections: list[Words] = field(default_factory=list)
    spellings: dict[str, list[str]] = field(default_factory=dict)  # As written: may stand for.
    rewordings: dict[Words, Words] = field(default_factory=dict)  # Likewise, for whole phrases.
    typed_only: set[str] = field(default_factory=set)
    near_misses: dict[str, str] = field(default_factory=dict)  # As heard: what was meant.
    usual: list[str] = field(default_factory=list)  # Words and {list}s, as the speaker teaches.
    decoys: list[str] = field(default_factory=list)


Lists = Mapping[str, tuple[Form, ...]]
