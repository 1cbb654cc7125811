"""Vosk is told nothing but a model's folder, so it gets a linked copy with our changes."""

import contextlib
import mmap
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path

_OUR_OPTIONS = {
    # The model's own beams drop any rival that trails by 2, too soon to tell sure from unsure.
    "model.conf": b"\n--beam=13.0\n--lattice-beam=6.0\n",
    # Random dither would let the same recording be heard in two ways.
    "mfcc.conf": b"\n--dither=0\n",
}

# From OpenFst's file format.
_FST_MAGIC, _SYMBOLS_MAGIC = struct.pack("<i", 2125659606), struct.pack("<i", 2125658996)
_VECTOR_VERSION, _HAS_OUTPUT_SYMBOLS, _EXPANDED_AND_MUTABLE, _NO_START = 2, 2, 3, -1


@contextlib.contextmanager
def adapted(folder: Path) -> Iterator[Path]:
    """On a full or read-only disk, the model will do as it is."""
    with contextlib.ExitStack() as stack:
        try:
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="voice-game-")))
            _link(folder.absolute(), copy)
        except OSError:
            copy = folder
        yield copy


def _link(folder: Path, copy: Path) -> None:
    for name in ("conf", "graph"):
        (copy / name).mkdir()
    for part in (*folder.iterdir(), *(folder / "conf").iterdir(), *(folder / "graph").iterdir()):
        link = copy / part.relative_to(folder)
        if part.name in _OUR_OPTIONS:
            link.write_bytes(part.read_bytes() + _OUR_OPTIONS[part.name])
        elif part.name == "Gr.fst" and (words := _only_its_words(part)):
            link.write_bytes(words)
        elif not link.exists():
            link.symlink_to(part)


def _only_its_words(language_model: Path) -> bytes | None:
    """An FST with no states. A grammar takes its place, but Vosk would keep all of it in memory.

    It has its table of words twice, for input and output, which shows where the first one ends.
    """
    if not language_model.stat().st_size:
        return None
    with language_model.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as fst:
        start = fst.find(_SYMBOLS_MAGIC)
        end = fst.find(_SYMBOLS_MAGIC, start + 1)
        if not 0 < start < end or (table := fst[start:end]) != fst[end : 2 * end - start]:
            return None
    kinds = b"".join(struct.pack("<i", len(name)) + name for name in (b"vector", b"standard"))
    fields = (_VECTOR_VERSION, _HAS_OUTPUT_SYMBOLS, _EXPANDED_AND_MUTABLE, _NO_START, 0, 0)
    return _FST_MAGIC + kinds + struct.pack("<iiQqqq", *fields) + table
