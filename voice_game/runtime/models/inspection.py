"""Tells whether a folder holds a usable model."""

from pathlib import Path

_VOSK_FILES = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/HCLr.fst",
    "graph/Gr.fst",
)


def vosk_fault(folder: Path) -> str | None:
    """What is wrong, as far as can be told without loading it."""
    if not folder.is_dir():
        return "there is no such folder"
    for name in _VOSK_FILES:
        if not (folder / name).is_file():
            return f"{name} is missing"
    return None
