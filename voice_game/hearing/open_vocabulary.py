"""A decoder for whatever a child may say, which is not told what the question was.

Its word pairs come from the free-speech examples. Beside Vosk's own language model, it takes a
third of the time and a sixth of the memory, and hears a child's phrases better.
"""

import itertools
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from voice_game.core.turn import IntentFilter, SlotList
from voice_game.hearing.recognisers import UNKNOWN, Decoder, Recogniser
from voice_game.language.cover import cover, spell_out
from voice_game.language.free_speech.analysis import ASIDE
from voice_game.language.grammar import Grammar
from voice_game.language.word_graph import Form
from voice_game.language.words import Words, split_words

_EACH_COMMAND = 2  # How many times it is listed, against once for an example.
# A decoder is slow for its first few uses, and by 100 has all but stopped growing, at 16 MB.
_USES = 500  # In case it never quite stops, it is then made afresh.


class Sentences(NamedTuple):
    """Each is plain words with spaces between, which takes far less memory than `Words`."""

    addressed: Sequence[str]
    asides: Sequence[str]
    things: Sequence[str]
    others: Sequence[str]


@cache
def read_sentences(folder: Path) -> Sentences:
    addressed: list[str] = []
    asides: list[str] = []
    for path in sorted((folder / "examples").glob("*.yaml")):
        for label, texts in _load(path).items():
            plain = (" ".join(split_words(text)) for text in texts)
            (asides if label == ASIDE else addressed).extend(plain)
    words = {kind: " ".join(rows).split() for kind, rows in _load(folder / "words.yaml").items()}
    things = words.pop("things")
    return Sentences(addressed, asides, things, [*itertools.chain(*words.values())])


class OpenVocabulary:
    def __init__(self, grammar: Grammar, recogniser: Recogniser, sentences: Sentences) -> None:
        self._grammar = grammar
        self._recogniser = recogniser
        self._sentences = sentences
        self._decoder: Decoder | None = None
        self._built_for: tuple[str | None, tuple[SlotList, ...]] | None = None
        self._uses = 0
        self._n_grams = {
            n: np.unique([x for text in sentences.addressed for x in _n_grams(text.split(), n)])
            for n in (2, 3)
        }

    def decoder(self, intent_filter: IntentFilter) -> Decoder:
        wanted = intent_filter.game, intent_filter.lists
        if self._decoder is None or wanted != self._built_for or self._uses >= _USES:
            self._decoder = None  # It is large, so the next is built in the room that it leaves.
            self._decoder, self._built_for, self._uses = self._build(*wanted), wanted, 0
        return self._decoder

    def use(self, intent_filter: IntentFilter) -> Decoder:
        decoder = self.decoder(intent_filter)
        self._uses += 1
        return decoder

    def novelty(self, words: Words, n: int) -> int:
        """How many runs of n of its words nobody said to the speaker in any example."""
        known, own = self._n_grams[n], np.array(_n_grams(words, n), np.int64)
        places = np.searchsorted(known, own).clip(max=len(known) - 1)
        return int(np.count_nonzero(known[places] != own))

    def _build(self, game: str | None, lists: tuple[SlotList, ...]) -> Decoder:
        parser = self._grammar.parser(
            IntentFilter(self._grammar.intents(game), lists=lists, game=game)
        )
        commands = [
            phrase for arcs in parser.starts.values() for phrase in cover(arcs, parser.lists)
        ]
        things = tuple(Form((thing,), thing) for thing in self._sentences.things)
        for pattern in parser.language.usual:
            commands += spell_out(pattern, parser.lists)
            if pattern.count("{") == 1:
                commands += spell_out(pattern, dict.fromkeys(parser.lists, things))
        texts = [*itertools.chain(*self._sentences), *[*map(" ".join, commands)] * _EACH_COMMAND]
        vocabulary = {word for text in texts for word in text.split()}
        unknown = {word for word in vocabulary if not self._recogniser.knows(word)}
        known = (tuple(words) for text in texts if unknown.isdisjoint(words := text.split()))
        # As a list, they would take as much memory as the decoder ever does.
        return self._recogniser.decoder(itertools.chain(known, [(UNKNOWN,)]))


def _n_grams(words: Iterable[str], n: int) -> list[int]:
    bounded = ("", *words, "")
    return [hash(bounded[start : start + n]) for start in range(len(bounded) - n + 1)]


def _load(path: Path) -> dict[str, list[str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(path.read_bytes(), loader))
