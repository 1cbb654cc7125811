"""Whether what was said will do as an example, in a lesson or from a grown-up's recording."""

import statistics
from collections.abc import Sequence

import numpy as np

from voice_game.audio.samples import FRAME_SECONDS
from voice_game.core.events import Attempt, Flaw
from voice_game.core.learnt import Example, Origin
from voice_game.core.turn import KnownVoice, Lesson
from voice_game.hearing.learnt.examples import LONGEST, distances, example_of, spread, voice_share
from voice_game.hearing.sounds import is_deliberate, voiced_seconds
from voice_game.hearing.utterance import Utterance

ATTEMPT_PAUSE = 0.6  # Seconds that end one. A slow speaker leaves nearly so much inside a word.

_VOICE_SHARE = 0.1  # Words and whispers have far more, and knocks and barks far less.
_HELD_NOTE = 0.3  # Seconds. A hum or a squeal is a voice too, whatever the network makes of it.
_SAME_SOUND = 0.38  # Two sayings of a word are nearly always closer, and two words seldom are.
# Two words sound alike if they are hardly further apart than each is from itself.
_ALIKE, _ALIKE_MARGIN = 1.1, 0.02


def attempt_in(utterance: Utterance, lesson: Lesson, voices: Sequence[KnownVoice]) -> Attempt:
    if utterance.is_faint or not is_deliberate(utterance):
        return Attempt(flaw=Flaw.FAINT)
    example, is_held = example_of(utterance), voiced_seconds(utterance) >= _HELD_NOTE
    if not (is_held or (example and voice_share(example) > _VOICE_SHARE)):
        return Attempt(flaw=Flaw.NOISE)
    vowels = np.flatnonzero(utterance.foreground())
    if example is None or (vowels[-1] - vowels[0]) * FRAME_SECONDS > LONGEST:
        return Attempt(flaw=Flaw.LONG)
    gaps = zip(lesson.so_far, distances(example, lesson.so_far), strict=True)
    agreeing = (*(each for each, gap in gaps if gap < _SAME_SOUND), example)
    if len(agreeing) == 1 and lesson.so_far:
        return Attempt(agreeing, Flaw.UNLIKE)
    if like := _sounds_like(agreeing, lesson.words, voices):
        return Attempt(agreeing, Flaw.ALIKE, like)
    return Attempt(agreeing)


def _sounds_like(examples: Sequence[Example], words: str, voices: Sequence[KnownVoice]) -> str:
    """The words of the nearest other that could not be told from these, if there is one."""
    if (own := spread(examples)) is None:
        return ""
    found = []
    for other, known in (word for voice in voices for word in voice.learnt.items()):
        theirs = [each for each in known if each.origin is Origin.TAUGHT]
        if theirs and not _mean_the_same(words, other):
            gap = statistics.fmean(d for each in examples for d in distances(each, theirs))
            if gap < _SAME_SOUND:
                usual = statistics.fmean((own, spread(theirs) or own))
                found += [(gap, other)] * (gap < usual * _ALIKE + _ALIKE_MARGIN)
    return min(found, default=(0, ""))[1]


def _mean_the_same(words: str, other: str) -> bool:
    """As do "poodle" and "play poodle"."""
    return f" {words}".endswith(f" {other}") or f" {other}".endswith(f" {words}")
