"""What can be told of one utterance from its words alone."""

from functools import cached_property, lru_cache
from pathlib import Path

from voice_game.core.turn import IntentFilter, SlotList
from voice_game.language.free_speech.classifier import (
    Classifier,
    features_of,
    load_classifier,
    number_pairs_of,
    pairs_of,
)
from voice_game.language.free_speech.disfluency import fluent
from voice_game.language.free_speech.mentions import Gazetteer, Utterance
from voice_game.language.grammar import GAMES
from voice_game.language.parser import Parse, Parser
from voice_game.language.word_graph import Form, Meaning, Reads
from voice_game.language.words import LONGEST_NOISE, Words

ASIDE, NOISE = "aside", "noise"  # The labels of what is not said to the speaker.

_NAMING = ("player", "first_name", GAMES, "trait", "position")  # Kinds, beside the pieces.
_MOST_WORDS = 60  # No child's remark is longer.
_OPENING_WORDS = 2  # So many words of a command show that it was meant for the speaker.


@lru_cache(16)
def gazetteer_for(parser: Parser, known: tuple[SlotList, ...]) -> Gazetteer:
    mentions = parser.language.mentions
    others = {
        **mentions,
        GAMES: [*parser.lists.get(GAMES, ()), *mentions.get(GAMES, ())],
        "filler": [Form(words, "filler") for words in parser.language.fillers],
    }
    return Gazetteer((*parser.intent_filter.lists, *known), others)


class Analysis:
    """Nothing is worked out until it is asked for, so a text that fits a template costs nothing."""

    def __init__(
        self, parser: Parser, intent_filter: IntentFilter, weights: Path, words: Words
    ) -> None:
        self.parser = parser
        self.intent_filter = intent_filter
        self.pieces = {each.name for each in intent_filter.lists} - {"player"}  # Kinds of mention.
        self._weights = weights
        self._words = words

    @cached_property
    def utterance(self) -> Utterance:
        words = fluent(self._words, self._classifier, self._gazetteer.name_words)
        return self._gazetteer.tag(words[:_MOST_WORDS])

    @cached_property
    def head(self) -> Utterance:
        return self.utterance.head()

    @cached_property
    def probabilities(self) -> dict[str, float]:
        """By label, the likeliest first."""
        found = self._classifier.probabilities(features_of(self.utterance, self.pieces))
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    @property
    def label(self) -> str:
        return next(iter(self.probabilities))

    def meaning(self, label: str) -> Meaning:
        return self.parser.language.meanings.get(label, Meaning())

    @cached_property
    def strange_words(self) -> int:
        """How many are in no example and no mention."""
        return sum(word not in self._classifier for word in self.head.unmentioned())

    @cached_property
    def odd_pairs(self) -> int:
        """How many pairs of neighbouring words are in no example of an answer."""
        return len(pairs_of(self.head, self.pieces) - self._classifier.answer_pairs)

    @cached_property
    def odd_number_pairs(self) -> int:
        return len(number_pairs_of(self.head, self.pieces) - self._classifier.answer_pairs)

    @cached_property
    def is_thinking_aloud(self) -> bool:
        """It names a piece, at a moment when a name alone is no answer."""
        names = [str(each.value) for each in self.utterance.of(*self.pieces)]
        return bool(names) and not any(map(self.parser.parse, names))

    @property
    def is_for_an_assistant(self) -> bool:
        """As in "Alexa, play a game", whatever follows the name, unless a player has it."""
        starts = {each.start for each in self.utterance.of("assistant")}
        starts -= {each.start for each in self.utterance.of("player")}
        return any(start < _OPENING_WORDS for start in starts)

    @cached_property
    def is_garbled(self) -> bool:
        """Mostly unknown words, or a short answer with something else where its name belongs."""
        words = self.head.words
        if not words or 2 * self.strange_words > len(words):
            return True
        if len(words) > 2 * _OPENING_WORDS or self.head.of(*self.pieces, *_NAMING):
            return False
        is_answer = self.meaning(self.label).reads in (Reads.CHOICE, Reads.CALL)
        opening = self.parser.begun(words[:_OPENING_WORDS]) & self.intent_filter.expected
        return bool(opening) and is_answer and self.odd_pairs > 1

    @property
    def regrets_move(self) -> bool:
        """Taken as an answer, "no, I meant spotted" would be the next player's move."""
        listened_for = self.intent_filter
        if not (listened_for.referents.follows_move and "undo" in listened_for.intents):
            return False
        regrets = self._gazetteer.tag(self._words[:_MOST_WORDS])
        return any(not regrets.before(each.start).of(*self.pieces) for each in regrets.of("regret"))

    @property
    def is_noise(self) -> bool:
        words = self.utterance.words
        if len(words) > LONGEST_NOISE:
            return False
        if self.strange_words == len(words):
            return all(map(_is_wordless, words))
        return self.label == NOISE or self.meaning(self.label).noise

    def may_be_exclamation(self, match: Parse) -> bool:
        """With its opening skipped and its name respelt, "oh dear" fits a template."""
        language = self.parser.language
        left_out = (written for written, meant in language.rewordings.items() if not meant)
        skipped = (*language.fillers, *language.corrections, *left_out)
        if not (match.slots and any(self._words[: len(each)] == each for each in skipped)):
            return False
        named = {each.value for each in self.utterance.mentions}
        return any(slot in self.pieces and v not in named for slot, v in match.slots.items())

    @cached_property
    def _gazetteer(self) -> Gazetteer:
        return gazetteer_for(self.parser, self.intent_filter.referents.known)

    @cached_property
    def _classifier(self) -> Classifier:
        return load_classifier(self._weights)


def _is_wordless(word: str) -> bool:
    """Too short or too drawn out to be somebody's name: "ba", "aaargh"."""
    return len(word) <= 2 or any(letter * 3 in word for letter in word)
