"""Synthetic players' voices.

Each phrase comes from a fresh process. A synthesiser that stays loaded carries state from one
phrase to the next, and a failure would then depend on what was said before it.
"""

import functools
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import UserError
from voice_game.simulation.signals import at_level, cropped

_CACHED_PHRASES = 128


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
    """One of VOICES, or any espeak-ng voice, as in "espeak:en-gb-scotland+f2"."""
    engine, _, variant = name.partition(":")
    if engine == "espeak" and variant:
        voice = SyntheticVoice("espeak-ng", variant)
    elif name.lower() in _NAMED:
        voice = _NAMED[name.lower()]
    else:
        raise UserError(f"there is no voice {name!r}.", f"Use {', '.join(VOICES)} or espeak:NAME.")
    if not shutil.which(voice.program):
        raise UserError(
            f"the voice {name!r} needs {voice.program}.", f"Run: sudo apt install {voice.program}"
        )
    return voice


@functools.lru_cache(_CACHED_PHRASES)
def _say(voice: SyntheticVoice, text: str) -> Samples:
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
