"""Synthetic players' voices.

Each phrase comes from a fresh process. A synthesiser that stays loaded carries state from one
phrase to the next, and a failure would then depend on what was said before it.
"""

import functools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.core.errors import UserError
from voice_game.models import store
from voice_game.models.choice import find_piper_voice
from voice_game.simulation.signals import at_level, cropped
from voice_game.speaking.piper import PiperVoice

_CACHED_PHRASES = 128
_ALL, _PIPER = "all", "piper"


@dataclass(frozen=True)
class SyntheticVoice:
    program: str
    name: str
    pitch: float = 1.0  # Above 1 the formants rise too, as they do in a smaller throat.

    def say(self, text: str) -> Samples:
        """The phrase at 16 kHz, as loud as somebody a metre away, with no silence around it."""
        return _say(self, text).copy()


_NAMED = {
    "man": SyntheticVoice("espeak-ng", "en-us"),
    "woman": SyntheticVoice("espeak-ng", "en-us+f2"),
    "child": SyntheticVoice("espeak-ng", "en-us+f1", pitch=1.15),
    "british": SyntheticVoice("espeak-ng", "en-gb"),
    "slt": SyntheticVoice("flite", "slt"),
    "rms": SyntheticVoice("flite", "rms"),
    "awb": SyntheticVoice("flite", "awb"),
    "kal": SyntheticVoice("flite", "kal16"),
    "girl": SyntheticVoice("flite", "slt", pitch=1.12),
}
VOICES = tuple(_NAMED)
DEFAULT_VOICE = "man"


def synthetic_voice(name: str = DEFAULT_VOICE) -> SyntheticVoice:
    """One of VOICES, any espeak-ng voice, as in "espeak:en-gb-scotland+f2", or "piper:NAME"."""
    engine, _, variant = name.partition(":")
    if engine == _PIPER:
        return SyntheticVoice(_PIPER, str(find_piper_voice(variant)))
    if engine == "espeak" and variant:
        voice = SyntheticVoice("espeak-ng", variant)
    elif name.lower() in _NAMED:
        voice = _NAMED[name.lower()]
    else:
        known = ", ".join((*VOICES, "espeak:NAME"))
        raise UserError(f"there is no voice {name!r}.", f"Use {known} or piper:NAME.")
    if not shutil.which(voice.program):
        raise UserError(
            f"the voice {name!r} needs {voice.program}.", f"Run: sudo apt install {voice.program}"
        )
    return voice


def voices_meant(name: str) -> Sequence[str]:
    """ "All" is the same on every machine. "Piper" is each of its voices that is installed."""
    if name.lower() == _PIPER:
        installed = (each.name for each in store.installed() if any(each.glob("*.onnx")))
        return [f"{_PIPER}:{each}" for each in installed] or [_PIPER]
    return VOICES if name.lower() == _ALL else [name]


def usable_voices() -> list[str]:
    return [name for name, voice in _NAMED.items() if shutil.which(voice.program)]


@functools.lru_cache(1)
def _piper(model: str) -> PiperVoice:
    return PiperVoice(Path(model))


@functools.lru_cache(_CACHED_PHRASES)
def _say(voice: SyntheticVoice, text: str) -> Samples:
    if voice.program == _PIPER:  # It has no state, and takes seconds to load.
        return at_level(cropped(resample(_piper(voice.name).render(text), SPEAKER_RATE)))
    with tempfile.TemporaryDirectory() as folder:
        words, sound = Path(folder, "words.txt"), Path(folder, "sound.wav")
        words.write_text(text.replace("[[", " ") + "\n", "utf-8")  # "[[" would start phonemes.
        options = {
            "espeak-ng": ["-v", voice.name, "-s", "150", "-w", str(sound)],
            "flite": ["-voice", voice.name, "-o", str(sound)],
        }[voice.program]
        # Looking for a sound server reseeds the noise in espeak-ng's breathy voices.
        no_server = {**os.environ, "PULSE_SERVER": f"unix:{os.devnull}"}
        command = [voice.program, "-f", str(words), *options]
        result = subprocess.run(command, capture_output=True, env=no_server)
        if result.returncode or not sound.exists():
            cause = result.stderr.decode(errors="replace").strip().rstrip(".")
            raise UserError(
                f"{voice.program} cannot speak as {voice.name!r}: {cause}.", "Choose another voice."
            )
        samples = read_audio(sound)
    return at_level(cropped(resample(samples, RATE * voice.pitch)))
