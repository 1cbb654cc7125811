"""Tells whether a folder holds a usable Vosk model.

Vosk crashes the whole process on some damaged files, so a model that is not known to be sound
is first tried in a process of its own. A pass is remembered by the model's fingerprint.
"""

import contextlib
import hashlib
import os
import subprocess
import sys
from pathlib import Path

from voice_game.models.manifest import known_models
from voice_game.storage.paths import cache_dir

ACOUSTIC_MODEL = "am/final.mdl"

_NEEDED = (ACOUSTIC_MODEL, "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
_FIXED_GRAPH = "graph/HCLG.fst"
_PARTS = ("am", "conf", "graph", "ivector")
_SAMPLE_BYTES = 4096
_TRIAL_SECONDS = 120
_TRIAL = """
import resource, sys, vosk
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, '["yes", "no"]')
recogniser.AcceptWaveform(bytes(16000))
recogniser.FinalResult()
"""


def vosk_fault(folder: Path) -> str | None:
    """What is wrong with it, in words that follow a colon."""
    try:
        return _layout_fault(folder) or _loading_fault(folder)
    except OSError as error:
        return f"it cannot be read ({error.strerror})"


def fingerprint(folder: Path) -> str:
    """A quick hash of each file's name, size and two ends."""
    digest = hashlib.sha256()
    for path in sorted(path for part in _PARTS for path in (folder / part).rglob("[!.]*")):
        if path.is_file():
            size = path.stat().st_size
            digest.update(os.fsencode(f"{path.relative_to(folder)} {size}"))
            with path.open("rb") as file:
                digest.update(file.read(_SAMPLE_BYTES))
                file.seek(max(size - _SAMPLE_BYTES, 0))
                digest.update(file.read())
    return digest.hexdigest()[:32]


def _layout_fault(folder: Path) -> str | None:
    if not folder.is_dir():
        return "that is a file, not a folder" if folder.exists() else "there is no such folder"
    missing = next((name for name in _NEEDED if not (folder / name).is_file()), None)
    if missing is None:
        return None
    if (folder / _FIXED_GRAPH).exists():
        return "it is a large model, and only the small ones can follow the game's grammar"
    if inner := next(folder.glob(f"*/{ACOUSTIC_MODEL}"), None):
        return f"the model is one folder further in, at {inner.parents[1]}"
    return f"{missing} is missing"


def _loading_fault(folder: Path) -> str | None:
    identity = fingerprint(folder)
    passed = cache_dir() / "sound-models" / identity
    if any(model.fingerprint == identity for model in known_models()) or os.path.lexists(passed):
        return None
    if not _survives_trial(folder):
        return "its files are damaged, and Vosk cannot load them"
    with contextlib.suppress(OSError):
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()
    return None


def _survives_trial(folder: Path) -> bool:
    command = [sys.executable, "-P", "-c", _TRIAL, str(folder)]
    try:
        subprocess.run(command, capture_output=True, timeout=_TRIAL_SECONDS, check=True)
    except subprocess.SubprocessError:
        return False
    return True
