"""Keeps the speaker's own voice from the recogniser."""

import numpy as np

from voice_game.hearing.echo.reference import FRAME, Reference, Samples

_TAIL_FRAMES = 12


class EchoGate:
    def __init__(self, played_rate: int, *, barge_in: bool) -> None:
        self._reference = Reference(played_rate)
        self._since_words = _TAIL_FRAMES
        self._rest = np.zeros(0, np.float32)
        self.talk = False
        self.sentence_gap = 0.0

    def played(self, samples: Samples, words: bool) -> None:
        self._reference.add(samples, words)

    def lose_sync(self) -> None:
        self._reference = Reference(22050)

    def process(self, microphone: Samples, *, in_utterance: bool) -> Samples:
        joined = np.concatenate([self._rest, microphone])
        whole = len(joined) // FRAME * FRAME
        self._rest = joined[whole:]
        _, words = self._reference.take(whole)
        passed = [joined[:0]]
        for start in range(0, whole, FRAME):
            self._since_words = 0 if words[start] else self._since_words + 1
            if self._since_words > _TAIL_FRAMES:
                passed.append(joined[start : start + FRAME])
            elif in_utterance:
                passed.append(np.zeros(FRAME, np.float32))
        return np.concatenate(passed)
