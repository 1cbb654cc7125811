"""The natural voice: Piper, an optional extra."""

import ctypes
import importlib.util
import json
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soxr

from voice_game.audio.loudness import trimmed
from voice_game.audio.samples import SPEAKER_RATE, Samples, silence
from voice_game.core.errors import UserError
from voice_game.speaking.text import breaths, has_words, speakable

if TYPE_CHECKING:
    import piper

INSTALL_PIPER = "Run `./run install piper`, or outside a clone `pip install piper-tts`."

_THREADS = 2  # Leaves a Pi two cores to listen with.
# With no pause before it, a sentence's first consonant is blurred: "goat" comes out as "boat".
_RUN_UP = [";", " "]
# Piper's memory grows with the length of what it says in one go, so a long list is said in parts.
_LETTERS_A_BREATH = 60
_BREATH_SECONDS = 0.15
_M_MMAP_THRESHOLD = -3  # From malloc.h.
_LARGE_BLOCK_BYTES = 1 << 20


class PiperVoice:
    def __init__(self, model: Path) -> None:
        if not piper_is_installed():
            raise UserError("Piper is not installed.", INSTALL_PIPER)
        self.name = model.stem
        self._lock = threading.Lock()
        try:
            self._voice = _load(model)
            self.render("a")  # The first run is slow, and shows whether the two files agree.
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            raise UserError(
                f"Cannot load the Piper voice {model}: it or its .json file is missing or damaged.",
                "Run `voice-game models download piper`.",
            ) from error

    def render(self, text: str, speed: float = 1.0) -> Samples:
        runs = filter(has_words, breaths(speakable(text), round(_LETTERS_A_BREATH * speed)))
        gap = silence(_BREATH_SECONDS / speed, SPEAKER_RATE)
        sounds = [sound for run in runs for sound in (gap, trimmed(self._utter(run, speed)))]
        return np.concatenate([silence(0, SPEAKER_RATE), *sounds[1:]])

    def _utter(self, text: str, speed: float) -> Samples:
        from piper import SynthesisConfig

        # Without Piper's random variation, a name that is clear once is clear every time.
        config = SynthesisConfig(length_scale=1 / speed, noise_scale=0, noise_w_scale=0)
        voice = self._voice
        with self._lock:
            phonemes = [each for sentence in voice.phonemize(text) for each in _RUN_UP + sentence]
            samples = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), config)
        return np.asarray(
            soxr.resample(samples, voice.config.sample_rate, SPEAKER_RATE), np.float32
        )


def piper_is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def config_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def _load(model: Path) -> "piper.PiperVoice":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import. Play must stay offline.
    import onnxruntime
    import piper

    _return_large_blocks_at_once()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = _THREADS
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # These pools would grow to fit the longest sentence ever spoken, and never shrink.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    return piper.PiperVoice(
        config=piper.PiperConfig.from_dict(json.loads(config_of(model).read_bytes())),
        session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
    )


def _return_large_blocks_at_once() -> None:
    """glibc would keep Piper's freed working memory, which nearly doubles what it needs."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
