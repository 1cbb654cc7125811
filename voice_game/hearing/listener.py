"""From the microphone's samples to what was said."""

import math
from collections import deque
from functools import lru_cache

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.hearing.evidence import gather
from voice_game.hearing.front_end import FRAME_SECONDS, Frame, FrontEnd, Samples
from voice_game.hearing.judge import AT_ONCE, Judge, Verdict
from voice_game.hearing.phrases import Phrases
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.sounds import is_clapping
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import LEAD_IN, Utterance
from voice_game.language.grammar import Grammar

_MOMENTS_KEPT = 8
_LONGEST = 7.0


class Listener:
    def __init__(self, grammar: Grammar, recogniser: Recogniser) -> None:
        self._phrases_for = lru_cache(_MOMENTS_KEPT)(
            lambda listening: Phrases(grammar.phrasebook(listening), recogniser)
        )
        self._judge = Judge()
        self._listening = Listening(frozenset())
        self._utterance: Utterance | None = None
        self.reset()

    def reset(self) -> None:
        if self._utterance:
            self._transcriber.abandon()
        self._front_end = FrontEnd()
        self._lead_in: deque[Frame] = deque(maxlen=LEAD_IN)
        self._utterance = None
        self._verdict: Verdict | None = None

    def listen(self, listening: Listening) -> None:
        self._listening = listening
        self._verdict = None

    def question_ended(self) -> None:
        pass

    @property
    def in_utterance(self) -> bool:
        return self._utterance is not None

    def feed(self, samples: Samples) -> list[Heard | Clap]:
        self._front_end.add(samples)
        events = []
        while frames := self._front_end.take(eager=self.in_utterance):
            events += [event for frame in frames if (event := self._step(frame))]
        return events

    def _step(self, frame: Frame) -> Heard | Clap | None:
        if self._utterance is None:
            if not frame.audible:
                self._lead_in.append(frame)
                return None
            self._utterance, self._verdict = Utterance(self._lead_in), None
            self._transcriber: Transcriber = Transcriber(self._utterance)
        utterance = self._utterance
        utterance.add(frame)
        phrases = self._phrases_for(self._listening)
        if utterance.pause < AT_ONCE and utterance.length < _LONGEST:
            self._verdict = None
            self._transcriber.keep_up(phrases.decoder)
            return None
        if self._verdict is None:
            evidence = gather(self._transcriber.finish(phrases.decoder), utterance, phrases)
            self._verdict = self._judge.weigh(evidence, phrases, math.inf)
        if utterance.pause < self._verdict.wait and utterance.length < _LONGEST:
            return None
        self._utterance = None
        self._lead_in.extend(utterance.frames[-LEAD_IN:])
        heard = self._verdict.heard
        if heard.intent is None and is_clapping(utterance):
            return Clap()
        return heard if heard.text or (self._listening.any_sound and utterance.prominence > 12) else None
