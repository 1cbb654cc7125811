"""From the microphone's samples to what was said."""

from collections import deque
from functools import lru_cache

from voice_game.core.events import Clap, Heard
from voice_game.core.turn import Listening
from voice_game.hearing.evidence import candidates, near_words
from voice_game.hearing.front_end import FRAME_SECONDS, Frame, FrontEnd, Samples
from voice_game.hearing.judge import Verdict
from voice_game.hearing.phrases import Phrases
from voice_game.hearing.recognisers import Recogniser
from voice_game.hearing.sounds import is_clapping
from voice_game.hearing.utterance import Utterance
from voice_game.language.grammar import Grammar


class Listener:
    def __init__(self, grammar: Grammar, recogniser: Recogniser) -> None:
        self._phrases_for = lru_cache(8)(lambda l: Phrases(grammar.phrasebook(l), recogniser))
        self._listening = Listening(frozenset())
        self.reset()

    def reset(self) -> None:
        self._front_end = FrontEnd()
        self._lead_in: deque[Frame] = deque(maxlen=10)
        self._utterance: Utterance | None = None
        self._verdict: Verdict | None = None
        self._judged = 0

    def listen(self, listening: Listening) -> None:
        self._listening = listening
        self._judged = 0

    def question_ended(self) -> None:
        pass

    @property
    def in_utterance(self) -> bool:
        return self._utterance is not None

    def feed(self, samples: Samples) -> list[Heard | Clap]:
        return [event for frame in self._front_end.frames(samples) if (event := self._step(frame))]

    def _step(self, frame: Frame) -> Heard | Clap | None:
        if self._utterance is None:
            if not frame.audible:
                self._lead_in.append(frame)
                return None
            self._utterance, self._judged = Utterance(self._lead_in, 9), 0
        utterance = self._utterance
        utterance.add(frame)
        if utterance.pause < 0.18 and utterance.length < 8:
            return None
        if self._verdict is None or self._judged < utterance.sound_until:
            phrases = self._phrases_for(self._listening)
            phrases.decoder.feed(utterance.samples())
            hypotheses = phrases.decoder.finish()
            found = [c for c in candidates(hypotheses, utterance, phrases.book) if c.before + c.after < 0.2]
            words = near_words(hypotheses[0], utterance) if hypotheses else ()
            self._verdict = Verdict(Heard(" ".join(words)), 0.6)
            if found:
                best = found[0]
                heard = Heard(" ".join(best.words), best.match.intent, best.match.slots, best.fit > -3)
                self._verdict = Verdict(heard, 1.35 if best.match.unfinished else 0.18)
            self._judged = len(utterance.frames)
        if utterance.pause < self._verdict.wait and utterance.length < 8:
            return None
        self._utterance = None
        self._lead_in.extend(utterance.frames)
        if self._verdict.heard.intent is None and is_clapping(utterance):
            return Clap()
        return self._verdict.heard if utterance.prominence > 10 else None
