"""Speech to fit on: recordings with the time of each word, and synthetic voices."""

import pickle
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import platformdirs
import pocketsphinx
import pooch

from voice_game.audio.files import read_audio
from voice_game.audio.samples import RATE, Samples
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.hearing.phones import sphinx_file
from voice_game.hearing.recognisers import Recogniser, TimedWord, open_recogniser
from voice_game.language.words import Words, split_words
from voice_game.models.choice import local_vosk_model
from voice_game.settings.loading import load_settings
from voice_game.simulation.signals import at_level
from voice_game.simulation.voices import synthetic_voice

# None of espeak-ng's is one of the test kit's voices. flite has no others.
FLITE = ("slt", "rms", "awb", "kal")
_ACCENTS = ("en-us", "en-us", "en-us-nyc", "en-gb-x-rp", "en-gb-x-gbclan", "en-gb-scotland")
_VARIANTS = (
    *("m2", "m3", "m4", "m5", "m7", "f3", "f4", "f5", "Alicia", "Andrea", "Annie", "anika"),
    *("aunty", "belinda", "linda", "steph", "klatt", "klatt3", "edward", "max", "whisperf"),
)
ESPEAK = tuple(f"espeak:{accent}+{variant}" for accent in _ACCENTS for variant in _VARIANTS)
_PIPER_VOICES = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US"
_CACHE = Path(platformdirs.user_cache_dir("voice-game-fit", ensure_exists=True))

_EDGE, _END = 0.03, 0.12  # Seconds kept beside words that are cut out: inside a sentence, or not.
_T = TypeVar("_T")


class Spoken(NamedTuple):
    samples: Samples
    words: tuple[TimedWord, ...]
    speaker: str
    by_child: bool

    def cut(self, start: int, end: int) -> tuple[Samples, Words]:
        words = self.words[start:end]
        begin = max(words[0].start - (_EDGE if start else _END), 0)
        finish = words[-1].end + (_EDGE if end < len(self.words) else _END)
        samples = self.samples[round(begin * RATE) : round(finish * RATE)]
        return samples, tuple(word.text for word in words)


def kept(name: str, make: Callable[[], _T]) -> _T:
    """Slow steps are kept in the user's cache folder. Delete it to start afresh."""
    file = _CACHE / f"{name}.pickle"
    if not file.exists():
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


@cache
def recogniser() -> Recogniser:
    return open_recogniser(local_vosk_model(load_settings()))


def piper_voices() -> list[str]:
    """Two that were trained on public-domain recordings."""
    voices = []
    for reader in ("ljspeech", "john"):
        model = f"en_US-{reader}-medium.onnx"
        for file in (model, f"{model}.json"):
            pooch.retrieve(f"{_PIPER_VOICES}/{reader}/medium/{file}", None, file, _CACHE)
        voices.append(f"piper:{_CACHE / model}")
    return voices


def aligned(recordings: Sequence[Recording]) -> list[Spoken]:
    """Those whose text Vosk can follow."""
    name = zlib.crc32(" ".join(each.path.name for each in recordings).encode())
    return kept(f"aligned-{name}", lambda: [*filter(None, map(_align, recordings))])


def _align(recording: Recording) -> Spoken | None:
    words = split_words(recording.text)
    if not recogniser().knows(recording.text):
        return None
    samples = at_level(read_audio(recording.path))
    decoder = recogniser().decoder([words] * 20)
    decoder.feed(samples)
    fits = (each.words for each in decoder.finish() if tuple(w.text for w in each.words) == words)
    whole = (TimedWord(words[0], 0, len(samples) / RATE),) if len(words) == 1 else ()
    timed = next(fits, whole)
    return Spoken(samples, timed, recording.speaker, recording.by_child) if timed else None


@cache
def common_words() -> list[str]:
    """English, commonest first, by PocketSphinx's language model."""

    def rank() -> list[str]:
        model = pocketsphinx.NGramModel.readfile(str(sphinx_file("en-us.lm.bin")))
        lines = sphinx_file("cmudict-en-us.dict").read_text().splitlines()
        words = {word for line in lines if (word := line.split()[0]).isalpha() and len(word) > 1}
        ranked = sorted(words, key=lambda word: (-model.prob([word]), word))[:20_000]
        return list(filter(recogniser().knows, ranked))

    return kept("common-words", rank)


def babble(voices: Sequence[str], count: int, seed: int) -> list[tuple[Samples, Words]]:
    """Words at random, so that the network learns sounds and not the game's phrases."""
    words, chance, clips = common_words(), np.random.default_rng(seed), []
    odds = 1 / (np.arange(len(words)) + 50) ** 0.8
    for index in range(count):
        picked = chance.choice(len(words), chance.choice((1, 1, 2, 3, 3, 4)), p=odds / odds.sum())
        phrase = tuple(words[each] for each in picked)
        text = " ".join(word + "," * (chance.random() < 0.15) for word in phrase).rstrip(",")
        voice = synthetic_voice(voices[index * len(voices) // count])
        clips.append((voice.say(text + chance.choice(list("..!?"))), phrase))
    return clips
