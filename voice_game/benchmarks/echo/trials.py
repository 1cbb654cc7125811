"""A scene through a canceller, and the words that an open recogniser finds in what comes out."""

import functools
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import FRAME, RATE, Samples
from voice_game.benchmarks.echo.scenes import Scene
from voice_game.core.errors import UserError
from voice_game.hearing.echo.gate import EchoGate
from voice_game.hearing.echo.protocol import CancellerProtocol
from voice_game.hearing.recognisers import to_pcm
from voice_game.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.settings.loading import load_settings

_TAIL = RATE // 2  # Samples of silence, to bring out what a canceller holds back.
_SHORTEST_WORD = 4  # Letters. A recogniser finds "the" and "and" in any noise.

Maker = Callable[[], CancellerProtocol]


@dataclass(frozen=True)
class Outcome:
    sound: Samples
    share_of_a_core: float


def our_canceller() -> EchoGate:
    return EchoGate(RATE, barge_in=True)


def cancel(canceller: CancellerProtocol, scene: Scene) -> Outcome:
    started = time.process_time()
    sound = np.concatenate(list(_passed(canceller, scene)))
    return Outcome(sound, (time.process_time() - started) * RATE / len(sound))


def keeps_barge_in(scene: Scene) -> bool:
    """Whether ours finds the echo, and never for a moment falls back."""
    gate = our_canceller()
    return not any(gate.between_sentences for _ in _passed(gate, scene)) and gate.echo_found


def exercised(make: Maker, scene: Scene) -> CancellerProtocol:
    cancel(canceller := make(), scene)
    return canceller


def _passed(canceller: CancellerProtocol, scene: Scene) -> Iterator[Samples]:
    length = (max(len(scene.played), len(scene.microphone)) + _TAIL) // FRAME * FRAME
    played, microphone = (
        np.pad(sound, (0, length - len(sound))).reshape(-1, FRAME)
        for sound in (scene.played, scene.microphone)
    )
    for out, back in zip(played, microphone, strict=True):
        canceller.played(out, words=True)
        yield canceller.process(back, in_utterance=False)


class Transcriber:
    """Vosk with no grammar."""

    def __init__(self) -> None:
        import vosk

        if (folder := local_vosk_model(load_settings())) is None:
            raise UserError("this benchmark needs a Vosk model.", HOW_TO_GET_VOSK)
        vosk.SetLogLevel(-1)
        model = vosk.Model(str(folder))
        self._recogniser = functools.partial(vosk.KaldiRecognizer, model, RATE)
        self._known: dict[bytes, Counter[str]] = {}

    def words(self, sound: Samples) -> Counter[str]:
        if (pcm := to_pcm(sound)) not in self._known:
            recogniser = self._recogniser()
            recogniser.AcceptWaveform(pcm)
            self._known[pcm] = long_words(json.loads(recogniser.FinalResult())["text"])
        return self._known[pcm]


def long_words(text: str) -> Counter[str]:
    return Counter(word for word in text.lower().split() if len(word) >= _SHORTEST_WORD)
