"""From samples to what was said, live or in a recording."""

from collections import deque
from functools import lru_cache

import numpy as np

from voice_game.audio.samples import FRAME, FRAME_SECONDS, Samples
from voice_game.core.events import Clap, Recognition
from voice_game.core.turn import IntentFilter
from voice_game.hearing.attention import Attention
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.endpointer import Endpointer
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.vad import Frame, VoiceActivityDetector
from voice_game.language.grammar import Grammar

_MOMENTS_KEPT = 4  # Each holds some megabytes of decoders.
_FRAMES_KEPT = 60  # From before an utterance: its soft start, and a sample of the room.

_SILENCE_BEFORE = 15  # Frames.


class Listener:
    """Timed by the samples alone, so the same sound gives the same events in blocks of any size.

    `caution` raises the bar for acting without a check, or lowers it if negative.
    """

    def __init__(self, grammar: Grammar, recogniser: Recogniser, caution: float = 0.0) -> None:
        self._phrases_for = lru_cache(_MOMENTS_KEPT)(
            lambda intent_filter: DecoderGrammar(grammar.parser(intent_filter), recogniser)
        )
        self._caution = caution
        self._intent_filter = IntentFilter(frozenset())
        self._endpointer: Endpointer | None = None
        self.reset()

    def reset(self) -> None:
        """Forget the room and all that was said in it."""
        if self._endpointer:
            self._endpointer.abandon()
        self._endpointer = None
        self._vad = VoiceActivityDetector()
        self._attention = Attention()
        self._recent: deque[Frame] = deque(maxlen=_FRAMES_KEPT)

    def listen(self, intent_filter: IntentFilter) -> None:
        """A new turn has begun. An utterance that is under way is heard as part of it."""
        self._intent_filter = intent_filter
        self._attention.turn_began()
        if self._endpointer:
            self._endpointer.listen(self._phrases_for(intent_filter))

    def question_ended(self) -> None:
        """The speaker has finished, so what comes next is probably meant for it."""
        self._attention.question_ended()

    @property
    def in_utterance(self) -> bool:
        return self._endpointer is not None

    def feed(self, samples: Samples) -> list[Recognition | Clap]:
        self._vad.add(samples)
        events = []
        while frames := self._vad.take(eager=self.in_utterance):
            events += [event for frame in frames if (event := self._step(frame))]
        return events

    def _step(self, frame: Frame) -> Recognition | Clap | None:
        self._attention.tick()
        if frame.audible and not self._endpointer:
            phrases = self._phrases_for(self._intent_filter)
            utterance = Utterance(self._recent)
            self._endpointer = Endpointer(utterance, phrases, self._attention, self._caution)
        self._recent.append(frame)
        if not self._endpointer or not (verdict := self._endpointer.add(frame)):
            return None
        endpointer, self._endpointer = self._endpointer, None
        return endpointer.conclude(verdict)


def hear_recording(
    listener: Listener, intent_filter: IntentFilter, samples: Samples
) -> list[tuple[float, Recognition | Clap]]:
    """Afresh, and just after a question. Each event comes with its time in the recording."""
    silence = np.full(FRAME, samples.mean() if samples.size else 0, np.float32)
    listener.reset()
    listener.listen(intent_filter)
    listener.feed(np.tile(silence, _SILENCE_BEFORE))
    listener.question_ended()
    events: list[tuple[float, Recognition | Clap]] = []
    frames = 0
    while frames * FRAME < len(samples) + FRAME or listener.in_utterance:
        block = samples[frames * FRAME : (frames + 1) * FRAME]
        frames += 1
        heard = listener.feed(np.concatenate((block, silence[len(block) :])))
        events += ((frames * FRAME_SECONDS, event) for event in heard)
    return events
