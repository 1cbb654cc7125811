"""From samples to what was said, live or in a recording."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from voice_game.audio.samples import FRAME, FRAME_SECONDS, Samples, in_blocks
from voice_game.core.events import Audible, Understood, is_amendment
from voice_game.core.turn import IntentFilter
from voice_game.hearing.attention import LONGEST_FOLLOW_UP, Attention
from voice_game.hearing.confidence import Confidence
from voice_game.hearing.decision import Judge
from voice_game.hearing.decoder_grammar import DecoderGrammar, Moment
from voice_game.hearing.effort import TimedConfidence
from voice_game.hearing.endpointer import Endpointer
from voice_game.hearing.explanation import Explanation
from voice_game.hearing.opinions import Opinions
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.utterance import LEAD_IN, Utterance
from voice_game.hearing.vad import Frame, VadProtocol, VoiceActivityDetector
from voice_game.language.grammar import Grammar

_MOMENTS_KEPT = 4  # Each holds some megabytes of decoders.

_SILENCE_BEFORE = 15  # Frames.

_TimedVerdict = tuple[float, Audible | None, Explanation]


class Listener:
    """Timed by the samples alone, so the same sound gives the same events in blocks of any size.

    Only measurements give it a `judge` of their own. If it is `live`, it prepares its opinions as a
    question ends, when there is no speech to stutter and no answer yet to delay. It then also
    leaves out those that the machine is too slow for.
    """

    def __init__(
        self,
        grammar: Grammar,
        recogniser: Recogniser,
        judge: Judge | None = None,
        *,
        live: bool = False,
    ) -> None:
        self._live = live
        self._phrases_for = lru_cache(_MOMENTS_KEPT)(
            lambda intent_filter: DecoderGrammar(grammar.parser(intent_filter), recogniser)
        )
        self.on_verdict: Callable[[Audible | None, Explanation], None] | None = None
        confidence = TimedConfidence() if live else Confidence()
        self._judge = judge or Judge(Opinions(grammar, recogniser), confidence)
        self._intent_filter = IntentFilter(frozenset())
        self._endpointer: Endpointer | None = None
        self.reset()

    def reset(self) -> None:
        """Forget the room and all that was said in it."""
        if self._endpointer:
            self._endpointer.abandon()
        self._endpointer = None
        self._vad: VadProtocol = VoiceActivityDetector()
        self._attention = Attention()
        self._recent: deque[Frame] = deque(maxlen=LEAD_IN)

    def listen(self, intent_filter: IntentFilter) -> None:
        """A new turn has begun. An utterance that is under way is heard as part of it."""
        if self._intent_filter.is_awake and not intent_filter.is_awake:
            self._phrases_for.cache_clear()  # Their room is needed for the talk of a whole house.
        self._intent_filter = intent_filter
        self._attention.turn_began()
        if self._endpointer:
            self._endpointer.listen(self._moment())

    def question_ended(self) -> None:
        """The speaker has finished, so what comes next is probably meant for it."""
        self._attention.question_ended()
        if self._live:
            self._judge.opinions.prepare(self._moment())

    @property
    def in_utterance(self) -> bool:
        return self._endpointer is not None

    def feed(self, samples: Samples) -> list[Audible]:
        self._vad.add(samples)
        events = []
        while frames := self._vad.take(eager=self.in_utterance):
            events += [event for frame in frames if (event := self._step(frame))]
        return events

    def _moment(self) -> Moment:
        return Moment(self._intent_filter, self._phrases_for(self._intent_filter))

    def _step(self, frame: Frame) -> Audible | None:
        self._attention.tick(frame)
        if frame.audible and not self._endpointer:
            utterance = Utterance(self._recent)
            self._endpointer = Endpointer(utterance, self._moment(), self._attention, self._judge)
        self._recent.append(frame)
        if not self._endpointer or not (verdict := self._endpointer.add(frame)):
            return None
        endpointer, self._endpointer = self._endpointer, None
        event, reason = endpointer.conclude(verdict)
        if self.on_verdict and (event or not endpointer.heard_only_the_room):
            self.on_verdict(event, endpointer.explain(verdict, reason))
        return event


def hear_recording(
    listener: Listener, intent_filter: IntentFilter, samples: Samples
) -> list[tuple[float, Audible]]:
    """Each event, with its time in the recording."""
    verdicts = hear_blocks(listener, intent_filter, [samples])
    return [(time, event) for time, event, _ in verdicts if event]


def hear_blocks(
    listener: Listener, intent_filter: IntentFilter, blocks: Iterable[Samples]
) -> Iterator[_TimedVerdict]:
    """A recording, heard afresh and just after a question. A sound may come to no event.

    A command that she finished after a pause is given once, as it was amended.
    """
    held: list[_TimedVerdict] = []  # From a command on, while it may yet be amended.
    for time, event, why in each_verdict(listener, intent_filter, blocks):
        is_command = isinstance(event, Understood)
        if is_amendment(event):
            held.clear()
        elif held and (is_command or time - held[0][0] > LONGEST_FOLLOW_UP):
            yield from held
            held.clear()
        verdict = time, replace(event, amends=False) if is_amendment(event) else event, why
        if is_command or held:
            held.append(verdict)
        else:
            yield verdict
    yield from held


def each_verdict(
    listener: Listener, intent_filter: IntentFilter, blocks: Iterable[Samples]
) -> Iterator[_TimedVerdict]:
    """The same, as soon as each is reached."""
    blocks = iter(blocks)
    first = next(blocks)
    quiet = np.full(FRAME, first.mean() if first.size else 0, np.float32)
    verdicts: deque[tuple[Audible | None, Explanation]] = deque()
    listener.reset()
    listener.listen(intent_filter)
    listener.feed(np.tile(quiet, _SILENCE_BEFORE))
    listener.question_ended()
    listener.on_verdict = lambda *verdict: verdicts.append(verdict)
    recorded = in_blocks(itertools.chain([first], blocks), FRAME)
    trailing = itertools.takewhile(lambda _: listener.in_utterance, itertools.repeat(quiet))
    for count, frame in enumerate(itertools.chain(recorded, [quiet], trailing), 1):
        listener.feed(np.concatenate((frame, quiet[len(frame) :])))
        while verdicts:
            yield count * FRAME_SECONDS, *verdicts.popleft()
    listener.on_verdict = None
