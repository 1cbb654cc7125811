"""Understands a line of text, typed or transcribed: by a template if one fits, or else loosely."""

import re
from collections.abc import Iterator

from voice_game.core.events import Command, Miss, Recognition, Unsure
from voice_game.core.turn import IntentFilter
from voice_game.language.free_speech import hear_freely
from voice_game.language.free_speech.analysis import Analysis
from voice_game.language.grammar import Grammar
from voice_game.language.parser import LONGEST_UTTERANCE, Parse, Parser
from voice_game.language.spelling import parse_by_ear
from voice_game.language.words import Words, split_words

_MOST_REWORDED = 2  # Phrases in one text.
_MOST_READINGS = 24
_SOUND_NOTE = re.compile(r"\[[^][]*\]|\([^()]*\)|\*[^*]*\*")  # As in "(laughs)".


def hear_text(grammar: Grammar, intent_filter: IntentFilter, text: str) -> Recognition:
    parser, plain = grammar.parser(intent_filter), " ".join(split_words(text))
    words = split_words(_SOUND_NOTE.sub(" ", text).replace("\u00bd", " 1/2"))
    said = Analysis(parser, intent_filter, grammar.weights, words)
    if said.regrets_move:
        return Command(plain, "undo", loose=True)
    if match := parser.parse(text) or _parse_reworded(parser, words, said.utterance.words):
        if said.may_be_exclamation(match):
            return Unsure(plain, match.intent, match.slots, loose=True)
        return Command(plain, match.intent, match.slots)
    if not words:
        return Miss(plain)
    heard, near = hear_freely(said, plain), parse_by_ear(parser, words)
    if near is None or near.match.intent not in intent_filter.expected:
        return heard
    agrees = heard == Command(plain, near.match.intent, near.match.slots, loose=True)
    return heard if agrees else Unsure(" ".join(near.words), near.match.intent, near.match.slots)


def _parse_reworded(parser: Parser, *ways: Words) -> Parse | None:
    readings = [words for words in dict.fromkeys(ways) if len(words) <= LONGEST_UTTERANCE]
    for _ in range(_MOST_REWORDED):
        reworded = (other for each in readings for other in _rewordings(parser, each))
        readings = list(dict.fromkeys([*readings, *reworded]))[:_MOST_READINGS]
    return next(filter(None, (parser.parse(" ".join(each)) for each in readings)), None)


def _rewordings(parser: Parser, words: Words) -> Iterator[Words]:
    for written, meant in parser.language.rewordings.items():
        for start in range(len(words)):
            if words[start : (end := start + len(written))] == written:
                yield (*words[:start], *meant, *words[end:])
