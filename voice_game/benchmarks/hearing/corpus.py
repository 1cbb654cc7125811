"""A folder of recordings, listed in a manifest and split in two by speaker."""

import csv
import io
import zlib
from dataclasses import dataclass
from pathlib import Path

from voice_game.audio.files import read_audio
from voice_game.audio.samples import Samples
from voice_game.core.errors import Location, UserError

_KINDS = ("word", "chatter", "noise")
_OLDEST_CHILD = 12
_FEWEST_TO_SPLIT = 200
_LAYOUT = "It needs tab-separated columns headed file, kind, speaker, age and text."


@dataclass(frozen=True)
class Recording:
    path: Path
    kind: str
    text: str
    by_child: bool
    held_out: bool  # From tuning. All of one speaker's recordings are on the same side.

    def samples(self) -> Samples:
        return read_audio(self.path)


def read_manifest(path: Path) -> list[Recording]:
    if path.is_dir():
        path /= "manifest.tsv"
    try:
        text = path.read_text("utf-8-sig")
        table = csv.DictReader(
            io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE, restval=""
        )
        rows = [(table.line_num, row) for row in table]
    except (OSError, UnicodeError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not a table of text"
        raise Location(path).error(f"cannot read the manifest: {cause}.", _LAYOUT) from None
    for column in ("file", "kind"):
        if column not in (table.fieldnames or ()):
            raise UserError(f"{path}, line 1: the column {column!r} is missing.", _LAYOUT)
    if not rows:
        raise Location(path).error("the manifest lists no recordings.", "Add a line for each.")
    return [_recording(row, path.parent, f"{path}, line {line}") for line, row in rows]


def held_out(recordings: list[Recording]) -> list[Recording]:
    """A family's own few recordings were never tuned on, and are too few to halve."""
    if len(recordings) < _FEWEST_TO_SPLIT:
        return recordings
    return [recording for recording in recordings if recording.held_out]


def _recording(row: dict[str, str], folder: Path, place: str) -> Recording:
    file, kind, speaker, age, text = (
        row.get(column, "").strip() for column in ("file", "kind", "speaker", "age", "text")
    )
    if kind not in _KINDS:
        raise UserError(f"{place}: the kind is {kind!r}.", f"Use {', '.join(_KINDS)}.")
    if kind == "word" and not text:
        raise UserError(f"{place}: a word needs its text.", "Write what is said.")
    if not (folder / file).is_file():
        raise UserError(f"{place}: there is no recording {file!r}.", "Check the path.")
    by_child = age.isdecimal() and int(age) <= _OLDEST_CHILD
    held_out = zlib.crc32((speaker or file).encode()) % 2 == 1
    return Recording(folder / file, kind, text, by_child, held_out)
