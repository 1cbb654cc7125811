"""Vosk, held to a grammar."""

import ctypes
import json
from collections.abc import Iterable
from pathlib import Path

import vosk

from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import UserError
from voice_game.hearing.recognisers import UNKNOWN, Hypothesis, TimedWord, to_pcm
from voice_game.hearing.recognisers.vosk_folder import adapted
from voice_game.language.words import Words, split_words

_ALTERNATIVES = 24
_ERRORS_ONLY = -1
_M_ARENA_MAX = -8  # From malloc.h.
_FIX = "Use a small English model, such as the one that `voice-game models download` fetches."


class VoskRecogniser:
    stand_in = False

    def __init__(self, folder: Path) -> None:
        if not (folder / "graph" / "Gr.fst").is_file():
            large = (folder / "graph" / "HCLG.fst").exists()
            cause = "is a large model, which ignores a grammar" if large else "is not a Vosk model"
            raise UserError(f"{folder} {cause}.", _FIX)
        vosk.SetLogLevel(_ERRORS_ONLY)
        _make_no_more_arenas()
        try:
            self._model = _load(folder)
        except Exception as error:  # Vosk raises nothing more exact.
            raise UserError(f"Vosk cannot load the model in {folder}.", _FIX) from error

    def knows(self, text: str) -> bool:
        words = split_words(text)
        return bool(words) and all(
            word.isprintable() and word[0].isalpha() and self._model.vosk_model_find_word(word) > 0
            for word in words
        )

    def decoder(self, phrases: Iterable[Words]) -> "VoskDecoder":
        return VoskDecoder(self._model, phrases)


def _make_no_more_arenas() -> None:
    """Loading starts many threads. glibc would give each a heap of its own, and keep them all."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


def _load(folder: Path) -> vosk.Model:
    with adapted(folder) as ours:
        return vosk.Model(str(ours))


class VoskDecoder:
    def __init__(self, model: vosk.Model, phrases: Iterable[Words]) -> None:
        # Never empty, and never changed afterwards: either would abort the process.
        grammar = json.dumps([*map(" ".join, phrases)] or [UNKNOWN], ensure_ascii=False)
        self._kaldi = vosk.KaldiRecognizer(model, RATE, grammar)
        self._kaldi.SetMaxAlternatives(_ALTERNATIVES)
        self._kaldi.SetWords(True)
        self._fed = 0
        self._origin = 0.0  # Vosk times words from the first sample that it was ever given.

    def feed(self, samples: Samples) -> None:
        self._fed += len(samples)
        self._kaldi.AcceptWaveform(to_pcm(samples))

    def finish(self) -> list[Hypothesis]:
        result = json.loads(self._kaldi.FinalResult())
        origin, self._origin = self._origin, self._fed / RATE
        return [
            Hypothesis(
                tuple(
                    TimedWord(word["word"], word["start"] - origin, word["end"] - origin)
                    for word in alternative.get("result", ())
                ),
                alternative["confidence"],
            )
            for alternative in result.get("alternatives", ())
        ]

    def abandon(self) -> None:
        self.finish()  # Vosk's own Reset() would carry this voice's adaptation into the next.
