"""Examples from recordings, cut out by the same detector as in live play."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from voice_game.audio.samples import FRAME, RATE, Samples, in_blocks
from voice_game.core.events import Attempt, Flaw
from voice_game.core.turn import KnownVoice, Lesson
from voice_game.hearing.learnt.attempts import ATTEMPT_PAUSE, attempt_in
from voice_game.hearing.utterance import LEAD_IN, Utterance
from voice_game.hearing.vad import Frame, VoiceActivityDetector

_LONGEST_SOUND = 7.0  # Seconds.
_QUIET_DB = -40.0  # A louder recording in which nothing stands out is all noise.
_RIVAL_DB = 8  # A second voice that is no softer than this may as well be the word.


def attempt_in_recording(
    blocks: Iterable[Samples], lesson: Lesson, voices: Sequence[KnownVoice] = ()
) -> Attempt:
    """Of the loudest voice in it. A click or a cough beside the word does no harm."""
    heard = [(each.peak, attempt_in(each, lesson, voices)) for each in _utterances(blocks)]
    heard.sort(key=lambda pair: -pair[0])
    spoken = [(peak, each) for peak, each in heard if each.flaw not in (Flaw.FAINT, Flaw.NOISE)]
    if spoken[1:] and spoken[1][0] > spoken[0][0] - _RIVAL_DB:
        return Attempt(flaw=Flaw.LONG)
    peak, best = next(iter((*spoken, *heard)), (_QUIET_DB, Attempt(flaw=Flaw.FAINT)))
    return Attempt(flaw=Flaw.NOISE) if best.flaw is Flaw.FAINT and peak > _QUIET_DB else best


def _utterances(blocks: Iterable[Samples]) -> Iterator[Utterance]:
    recent: deque[Frame] = deque(maxlen=LEAD_IN)
    utterance = None
    for frame in _frames(blocks):
        if frame.audible and not utterance:
            utterance = Utterance(recent)
        recent.append(frame)
        if utterance:
            utterance.add(frame)
            if utterance.pause >= ATTEMPT_PAUSE or utterance.length >= _LONGEST_SOUND:
                yield utterance
                utterance = None


def _frames(blocks: Iterable[Samples]) -> Iterator[Frame]:
    detector, quiet = VoiceActivityDetector(), np.zeros(RATE, np.float32)
    for block in in_blocks(_between(quiet, blocks), 50 * FRAME):
        detector.add(block)
        while frames := detector.take(eager=True):
            yield from frames


def _between(quiet: Samples, blocks: Iterable[Samples]) -> Iterator[Samples]:
    yield quiet[: LEAD_IN * FRAME]
    yield from (block - block.mean() for block in blocks if block.size)  # An offset would click.
    yield quiet
