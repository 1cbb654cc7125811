"""Understands words that fit no template. docs/free-speech.md explains the method.

The classifier gives each label a probability, the grammar's `meanings` turn labels into intents,
and the mentions fill their slots. What a mistake would cost decides whether to act or to check.
"""

import math
from typing import NamedTuple

from voice_game.core.events import Command, Miss, Recognition, Remark, Talk, Unsure
from voice_game.language.free_speech.analysis import ASIDE, NOISE, Analysis
from voice_game.language.free_speech.readings import (
    Reading,
    answer_with_reason,
    opening_answer,
    read,
)
from voice_game.language.word_graph import Stakes


class _Bars(NamedTuple):
    """The least probability for each."""

    act: float
    check: float


_BARS = {
    Stakes.NONE: _Bars(0.2, 0.2),
    Stakes.UPSET: _Bars(0.45, 0.25),
    Stakes.MOVE: _Bars(0.65, 0.25),
    Stakes.UNASKED: _Bars(math.inf, 0.35),
}
_PER_STRANGE_WORD = 0.1  # Added to both bars, since it may be the word that mattered.
_PER_ODD_PAIR = 0.25  # Added to the bar for acting.
_OPENS_WITH_ANSWER = 0.3  # Added to the probability.
_BENEFIT_OF_DOUBT = 2.0
_NEGLIGIBLE = 0.01


def hear_freely(said: Analysis, text: str) -> Recognition:
    if said.intent_filter.any_sound and said.is_noise:
        return Miss()
    if said.is_for_an_assistant and not said.intent_filter.any_sound:
        return Talk(text)
    reading, probability = _best_reading(said)
    if reading:
        bars = _BARS[reading.stakes]
        probability -= _PER_STRANGE_WORD * said.strange_words
        if probability >= bars.act + _PER_ODD_PAIR * reading.oddness:
            return Command(text, reading.intent, reading.slots, loose=True)
        if probability >= bars.check:
            return Unsure(text, reading.intent, reading.slots, loose=True)
    if said.intent_filter.any_sound:
        return Remark(text)  # A short Miss or Talk would pass for a noise.
    if said.is_garbled or said.label == NOISE:
        return Miss(text)
    return Talk(text) if said.label == ASIDE or said.is_thinking_aloud else Remark(text)


def _best_reading(said: Analysis) -> tuple[Reading | None, float]:
    """Labels that come to the same thing add up. One that comes to nothing may outweigh them."""
    if reading := answer_with_reason(said):
        return reading, 1.0
    if said.is_garbled:
        return None, 0.0
    likely = ((label, p) for label, p in said.probabilities.items() if p >= _NEGLIGIBLE)
    candidates = [(read(said, said.meaning(label)), p) for label, p in likely]
    rival = max((p for reading, p in candidates if reading is None), default=0.0)
    totals: dict[object, tuple[Reading, float]] = {}
    for reading, probability in (*candidates, (opening_answer(said), _OPENS_WITH_ANSWER)):
        if reading:
            key = (reading.intent, *sorted(reading.slots.items()))
            first, total = totals.get(key, (reading, 0.0))
            totals[key] = first, total + probability

    def merit(pair: tuple[Reading, float]) -> float:
        """A question has been asked, and the classifier does not know that."""
        is_answer = pair[0].intent in said.intent_filter.expected
        return pair[1] * (_BENEFIT_OF_DOUBT if is_answer else 1)

    if not totals:
        return None, 0.0
    best, total = max(totals.values(), key=merit)
    # Replying to what was said to somebody else costs less than ignoring a child.
    benefit = _BENEFIT_OF_DOUBT if best.stakes is Stakes.NONE else 1
    return (best, total) if total * benefit > rival else (None, 0.0)
