"""From the microphone's samples to what was said."""

from collections import deque
from functools import lru_cache

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.hearing.attempt import Attempt
from voice_game.hearing.attention import Attention
from voice_game.hearing.front_end import Frame, FrontEnd, Samples
from voice_game.hearing.phrases import Phrases
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.utterance import Utterance
from voice_game.language.grammar import Grammar

_MOMENTS_KEPT = 4  # Each holds some megabytes of decoders.
_FRAMES_KEPT = 60  # From before an utterance: its soft start, and a sample of the room.


class Listener:
    """Timed by the samples alone, so the same sound gives the same events in blocks of any size.

    `caution` raises the bar for acting without a check, or lowers it if negative.
    """

    def __init__(self, grammar: Grammar, recogniser: Recogniser, caution: float = 0.0) -> None:
        self._phrases_for = lru_cache(_MOMENTS_KEPT)(
            lambda listening: Phrases(grammar.phrasebook(listening), recogniser)
        )
        self._caution = caution
        self._listening = Listening(frozenset())
        self._attempt: Attempt | None = None
        self.reset()

    def reset(self) -> None:
        """Forget the room and all that was said in it."""
        if self._attempt:
            self._attempt.abandon()
        self._attempt = None
        self._front_end = FrontEnd()
        self._attention = Attention()
        self._recent: deque[Frame] = deque(maxlen=_FRAMES_KEPT)

    def listen(self, listening: Listening) -> None:
        """A new turn has begun. An utterance that is under way is heard as part of it."""
        self._listening = listening
        self._attention.turn_began()
        if self._attempt:
            self._attempt.listen(self._phrases_for(listening))

    def question_ended(self) -> None:
        """The speaker has finished, so what comes next is probably meant for it."""
        self._attention.question_ended()

    @property
    def in_utterance(self) -> bool:
        return self._attempt is not None

    def feed(self, samples: Samples) -> list[Heard | Clap]:
        self._front_end.add(samples)
        events = []
        while frames := self._front_end.take(eager=self.in_utterance):
            events += [event for frame in frames if (event := self._step(frame))]
        return events

    def _step(self, frame: Frame) -> Heard | Clap | None:
        self._attention.tick()
        if frame.audible and not self._attempt:
            phrases = self._phrases_for(self._listening)
            utterance = Utterance(self._recent)
            self._attempt = Attempt(utterance, phrases, self._attention, self._caution)
        self._recent.append(frame)
        if not self._attempt or not (verdict := self._attempt.add(frame)):
            return None
        attempt, self._attempt = self._attempt, None
        return attempt.conclude(verdict)
