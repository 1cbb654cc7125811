"""What the recogniser is told to expect at one moment, and what its words then mean."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from voice_game.core.turn import IntentFilter
from voice_game.hearing.recognisers import UNKNOWN, Decoder, Recogniser
from voice_game.language.cover import cover, spell_out
from voice_game.language.parser import Parse, Parser
from voice_game.language.word_graph import Stakes
from voice_game.language.words import Words, key_of

_PARSES_KEPT = 512

# The recogniser takes a phrase to be likelier the more often it is listed.
_ANSWERS = 600  # How many phrases in all answer the open question,
_EACH_OTHER_INTENT = 60  # against this many for any other command,
_EACH_ASIDE = 8  # for a hesitation,
_COMMONEST_DECOY = 60  # and for the first decoy. Later ones are rarer, as in talk.
_RAREST_DECOY = 2
_ANSWERS_AGAIN = 6  # More times, for the decoder that expects no talk.


class DecoderGrammar:
    """A moment's phrases, with a decoder that expects talk too, and one that does not."""

    def __init__(self, parser: Parser, recogniser: Recogniser) -> None:
        self._parser = parser
        self._recogniser = recogniser
        self._knows = cache(recogniser.knows)
        self.intent_filter = parser.intent_filter
        self._parse = lru_cache(_PARSES_KEPT)(parser.parse)  # No cycle: decoders are large.
        language = parser.language
        lists = {
            name: tuple(form for form in forms if self._can_hear(form.words))
            for name, forms in parser.lists.items()
        }
        self._by_intent = {
            intent: list(filter(self._can_hear, cover(arcs, lists)))
            for intent, arcs in parser.starts.items()
        }
        expected = sorted(self.intent_filter.expected & self._by_intent.keys())
        self._answers = [
            phrase
            for intent in expected
            for phrase in _repeated(self._by_intent[intent], _ANSWERS // len(expected))
        ]
        self._asides = list(filter(self._can_hear, (*language.fillers, *language.corrections)))
        commands = [phrase for phrases in self._by_intent.values() for phrase in phrases]
        self._words = {word for phrase in (*commands, *self._asides) for word in phrase}
        self._openers = {phrase[0] for phrase in (*commands, *self._asides)}
        usual = [
            phrase
            for pattern in language.usual
            for phrase in spell_out(pattern, lists)
            if (match := self.parse(phrase)) and match.intent in expected
        ]
        self._answers += usual * (len(self._answers) // max(len(usual), 1))
        single = (phrase for phrase in self._answers if len(phrase) == 1)
        self.plain_answers = [*dict.fromkeys((*single, *usual))]
        self.homophones = {
            word: meant
            for word in language.decoys
            for meant in language.spellings.get(key_of(word), ())
            if meant in self._words and word not in self._words
        }

    @property
    def is_awake(self) -> bool:
        return self.intent_filter.is_awake

    @cached_property
    def one_word_answers(self) -> bool:
        """Whether a single word is a whole answer, so that any short remark may be one."""
        matches = (self.parse(phrase) for phrase in set(self._answers) if len(phrase) == 1)
        return any(match and not match.weighty for match in matches)

    @cached_property
    def harmless(self) -> frozenset[str]:
        """The intents that only get a reply."""
        meanings = self._parser.language.meanings.values()
        costly = {i for each in meanings if each.stakes is not Stakes.NONE for i in each.intents}
        return self.intent_filter.intents - self.intent_filter.expected - costly

    @cached_property
    def everyday_words(self) -> list[Words]:
        """The decoys that are no command."""
        return [(word,) for word in self._parser.language.decoys if not self.parse((word,))]

    def letters(self, words: Words) -> int:
        """A rough length, without the hesitations that any sound can pass for."""
        return sum(len(word) for word in words if (word,) not in self._parser.language.fillers)

    def begun(self, words: Words) -> frozenset[str]:
        """The intents of longer commands that start with these words."""
        return self._parser.begun(words) if self._may_parse(words) else frozenset()

    def begins_answer(self, words: Words) -> bool:
        return bool(self.begun(words) & self.intent_filter.expected)

    def ends_in_correction(self, words: Words) -> bool:
        """As in "deer, no", where the word that was meant is still to come."""
        return any(
            words[-len(phrase) :] == phrase and self.parse(words[: -len(phrase)])
            for phrase in self._parser.language.corrections
        )

    def begins_with_correction(self, words: Words) -> bool:
        return any(words[: len(each)] == each for each in self._parser.language.corrections)

    @cached_property
    def decoder(self) -> Decoder:
        talk = [
            (word,)
            for rank, word in enumerate(self._parser.language.decoys, 1)
            if self._knows(word)
            for _ in range(max(round(_COMMONEST_DECOY / rank**0.6), _RAREST_DECOY))
        ]
        asides = self._asides * _EACH_ASIDE
        return self._recogniser.decoder([*self._commands(), *asides, *talk, (UNKNOWN,)])

    @cached_property
    def command_decoder(self) -> Decoder:
        """Its list has room for more of the answers."""
        return self._recogniser.decoder([*self._answers * _ANSWERS_AGAIN, *self._commands()])

    def _commands(self) -> list[Words]:
        others = (
            phrase
            for intent, phrases in self._by_intent.items()
            if intent not in self.intent_filter.expected
            for phrase in _repeated(phrases, _EACH_OTHER_INTENT)
        )
        return [*self._answers, *others]

    def parse(self, words: Words) -> Parse | None:
        return self._parse(" ".join(words)) if self._may_parse(words) else None

    def read_learnt(self, words: Words) -> tuple[str, Parse] | None:
        """No recogniser need know them. A name that is no command alone gets its usual opening."""
        patterns = self._parser.language.usual
        openings = (each.partition("{")[0] for each in patterns if each.count("{") == 1)
        texts = (opening + " ".join(words) for opening in ("", *openings))
        return next(((text, match) for text in texts if (match := self._parse(text))), None)

    def _may_parse(self, words: Words) -> bool:
        """Most talk fails this, which costs far less than failing to parse."""
        return bool(words) and words[0] in self._openers and self._words.issuperset(words)

    def _can_hear(self, words: Iterable[str]) -> bool:
        typed_only = self._parser.language.typed_only
        return bool(words) and all(word not in typed_only and self._knows(word) for word in words)


class Moment(NamedTuple):
    intent_filter: IntentFilter  # Today's: the one in `phrases` may have other referents.
    phrases: DecoderGrammar


def _repeated(phrases: list[Words], total: int) -> list[Words]:
    """About so many in all, shared equally, but with single words given as many as the rest."""
    single = [phrase for phrase in phrases if len(phrase) == 1]
    shares = (group * (total // 2 // len(group)) for group in (phrases, single) if group)
    return [*phrases, *(phrase for share in shares for phrase in share)]
