"""Understands words that fit no template. docs/free-speech.md explains the method.

The classifier gives each label a probability, the grammar's `meanings` turn labels into intents,
and the mentions fill their slots. What a mistake would cost decides whether to act or to check.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from voice_game.core.events import Command, Miss, Recognition, Remark, Slots, Talk, Unsure
from voice_game.core.turn import IntentFilter, SlotList
from voice_game.language.free_speech import quantities
from voice_game.language.free_speech.choice import choose
from voice_game.language.free_speech.classifier import (
    Classifier,
    features_of,
    load_classifier,
    tokens_of,
)
from voice_game.language.free_speech.disfluency import fluent
from voice_game.language.free_speech.mentions import Gazetteer, Utterance
from voice_game.language.grammar import GAMES
from voice_game.language.parser import Parse, Parser
from voice_game.language.word_graph import Meaning, Stakes
from voice_game.language.words import Words, key_of

ASIDE, NOISE = "aside", "noise"  # The labels of what is not said to the speaker.

# The least probability at which to act, and at which to check.
_BARS = {
    Stakes.NONE: (0.25, 0.25),
    Stakes.UPSET: (0.4, 0.25),
    Stakes.MOVE: (0.75, 0.3),
    Stakes.UNASKED: (1.1, 0.35),
}
_NEGLIGIBLE = 0.01
_MOST_WORDS = 60  # No child's remark is longer, even with its repeats.
_LONGEST_NOISE = 2  # Words.
_OPENING_WORDS = 2  # So many words of a command show that it was meant for the speaker.


@dataclass(frozen=True)
class Reading:
    intent: str
    slots: Slots
    stakes: Stakes
    certain: bool = True
    probability: float = 0.0


@lru_cache(16)
def gazetteer_for(parser: Parser, known: tuple[SlotList, ...]) -> Gazetteer:
    mentions = parser.language.mentions
    others = {**mentions, GAMES: [*parser.lists.get(GAMES, ()), *mentions.get(GAMES, ())]}
    return Gazetteer((*parser.intent_filter.lists, *known), others)


class FreeSpeech:
    """One utterance, at one moment."""

    def __init__(
        self, parser: Parser, intent_filter: IntentFilter, weights: Path, words: Words
    ) -> None:
        self._parser, self._filter, self._weights, self._words = (
            parser,
            intent_filter,
            weights,
            words,
        )
        self._pieces = {each.name for each in intent_filter.lists} - {"player"}

    @cached_property
    def utterance(self) -> Utterance:
        gazetteer = gazetteer_for(self._parser, self._filter.referents.known)
        words = fluent(self._words, self._classifier, gazetteer.name_words)
        return gazetteer.tag(words[:_MOST_WORDS])

    def may_be_exclamation(self, match: Parse) -> bool:
        """With its filler skipped and its name respelt, "oh dear" fits a template."""
        language = self._parser.language
        if not (match.slots and self._words[:1] in (*language.fillers, *language.corrections)):
            return False
        named = {each.value for each in self.utterance.mentions}
        return any(slot in self._pieces and v not in named for slot, v in match.slots.items())

    def hear(self, text: str) -> Recognition:
        if self._filter.any_sound and self._is_noise:
            return Miss()
        if best := self._best:
            act, check = _BARS[best.stakes]
            is_plain = best.certain and (best.stakes is not Stakes.MOVE or self._is_in_answer_words)
            if best.probability >= act and is_plain:
                return Command(text, best.intent, best.slots, loose=True)
            if best.probability >= check:
                return Unsure(text, best.intent, best.slots, loose=True)
        if self._filter.any_sound:
            return Remark(text)  # The other kinds may be noises.
        if self._is_garbled or self._label == NOISE:
            return Miss(text)
        return Talk(text) if self._label == ASIDE or self._is_thinking_aloud else Remark(text)

    def _meaning(self, label: str) -> Meaning:
        return self._parser.language.meanings.get(label, Meaning())

    @cached_property
    def _classifier(self) -> Classifier:
        return load_classifier(self._weights)

    @cached_property
    def _probabilities(self) -> dict[str, float]:
        return self._classifier.probabilities(features_of(self.utterance, self._pieces))

    @cached_property
    def _label(self) -> str:
        return max(self._probabilities, key=self._probabilities.__getitem__)

    @cached_property
    def _head(self) -> Utterance:
        """Without her reason, which may be anything at all."""
        reasons = [each for each in self.utterance.of("reason") if each.start]
        return self.utterance.before(reasons[0].start) if reasons else self.utterance

    @cached_property
    def strange(self) -> list[str]:
        """The words that no example has, and that are not mentions."""
        return [word for word in self._head.unmentioned() if word not in self._classifier]

    @cached_property
    def _is_in_answer_words(self) -> bool:
        """However it is labelled, "that door is so squeaky" has a word that no answer has."""
        words = self._head.unmentioned(*self._pieces, "player", GAMES, "trait", "position")
        return all(key_of(word) in self._classifier.answer_words for word in words)

    @cached_property
    def _best(self) -> Reading | None:
        """Labels that come to the same thing add up. Any other label may still outweigh them."""
        if reading := self._answer_with_reason():
            return reading
        if self._is_garbled:
            return None
        readings: dict[object, Reading] = {}
        rival = 0.0
        for label, probability in sorted(self._probabilities.items(), key=lambda pair: -pair[1]):
            if probability < _NEGLIGIBLE:
                break
            if reading := self._read(self._meaning(label)):
                key = (reading.intent, *sorted(reading.slots.items()))
                known = readings.get(key, reading)
                readings[key] = replace(known, probability=known.probability + probability)
            else:
                rival = max(rival, probability)
        best = max(readings.values(), key=lambda each: each.probability, default=None)
        return best if best and best.probability > rival else None

    def _answer_with_reason(self) -> Reading | None:
        match = self._head != self.utterance and self._parser.parse(" ".join(self._head.words))
        if match and match.intent in self._filter.expected:
            return Reading(match.intent, match.slots, Stakes.UPSET, probability=1.0)
        return None

    def _read(self, meaning: Meaning) -> Reading | None:
        slots = self._slots(meaning)
        if meaning.reads and (reading := self._read_answer(meaning, slots)):
            return reading
        if meaning.needs and not slots.keys() & set(meaning.needs):
            return None
        for answer in meaning.answers:
            if answer in self._filter.expected:
                return Reading(answer, slots, Stakes.MOVE)
        intent = next((each for each in meaning.intents if each in self._filter.intents), None)
        return Reading(intent, slots, meaning.stakes) if intent else None

    def _slots(self, meaning: Meaning) -> Slots:
        """The longest mention fills the slot of its kind. Among equals, the first kind does."""
        found = [each for kind in (*meaning.needs, *meaning.takes) for each in self._head.of(kind)]
        longest = max(found, key=lambda each: each.end - each.start, default=None)
        slots = {longest.kind: longest.value} if longest else {}
        if meaning.reads == "age" and (age := quantities.age(self.utterance)):
            slots["age"] = age
        return {**meaning.slots, **slots}

    def _read_answer(self, meaning: Meaning, slots: Slots) -> Reading | None:
        if meaning.reads in ("count", "age"):
            return self._read_number(may_be_count=meaning.reads == "count")
        choice = choose(
            self.utterance, self._filter.referents, rules_out=meaning.reads == "refusal"
        )
        if choice is None or choice.intent not in self._filter.intents:
            return None
        if meaning.reads == "call":
            return Reading(choice.intent, {**slots, **choice.slots}, Stakes.MOVE, choice.certain)
        if self._is_thinking_aloud:
            names = {each.value for each in self.utterance.of(*self._pieces)}
            is_bare = not set(tokens_of(self.utterance, self._pieces)) - self._padding
            may_be_call = choice.certain and len(names) == 1 and not is_bare
            return Reading(choice.intent, choice.slots, Stakes.MOVE, False) if may_be_call else None
        return self._whole(Reading(choice.intent, choice.slots, Stakes.MOVE, choice.certain))

    def _read_number(self, *, may_be_count: bool) -> Reading | None:
        """It is said back, and moves no game."""
        if "age" in self._filter.expected and (age := quantities.age(self.utterance)):
            return Reading("age", {"age": age}, Stakes.UPSET)
        is_asked = may_be_count and "number" in self._filter.expected
        if is_asked and (count := quantities.head_count(self.utterance)):
            return Reading("number", {"number": count}, Stakes.UPSET)
        return None

    def _whole(self, reading: Reading) -> Reading:
        """Two names may be one answer, as the halves of a domino are."""
        names = dict.fromkeys(str(each.value) for each in self._head.of(*self._pieces))
        if len(names) == 2 and not self._head.of("negation", "correction"):
            match = self._parser.parse(" ".join(names))
            if match and match.intent == reading.intent:
                return replace(reading, slots=match.slots, certain=False)
        return reading

    @cached_property
    def _padding(self) -> set[str]:
        fillers = (word for filler in self._parser.language.fillers for word in filler)
        articles = (self.utterance.words[each.start] for each in self.utterance.of("article"))
        return {"<piece>", *fillers, *articles}

    @cached_property
    def _is_thinking_aloud(self) -> bool:
        """It names a piece, at a moment when a name alone is no answer."""
        names = [str(each.value) for each in self.utterance.of(*self._pieces)]
        return bool(names) and not any(map(self._parser.parse, names))

    @cached_property
    def _is_garbled(self) -> bool:
        """Mostly unknown words, or a short answer with something else where its name belongs."""
        words = self._head.words
        if 2 * len(self.strange) > len(words):
            return True
        if len(words) > 2 * _OPENING_WORDS or self._head.of(*self._pieces, "trait", "position"):
            return False
        is_answer = self._meaning(self._label).reads in ("choice", "call")
        opening = self._parser.begun(words[:_OPENING_WORDS]) & self._filter.expected
        return bool(opening) and is_answer and not self._is_in_answer_words

    @cached_property
    def _is_noise(self) -> bool:
        words = self.utterance.words
        if len(words) > _LONGEST_NOISE:
            return False
        if len(self.strange) == len(words):
            return all(map(_is_wordless, words))
        meaning = self._meaning(self._label)
        return self._label == NOISE or meaning.noise


def _is_wordless(word: str) -> bool:
    """Too short or too drawn out to be somebody's name: "ba", "aaargh"."""
    return len(word) <= 2 or any(letter * 3 in word for letter in word)
