"""A folder of recordings, listed in a manifest and split by speaker."""

import re
import zlib
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from voice_game.core.errors import Location, quoted
from voice_game.settings.plain_text import plain_word
from voice_game.settings.tables import Row, read_table
from voice_game.settings.validation import suggest

_KINDS = ("word", "chatter", "noise")
_FIRST_TEEN = 13
_FEWEST_TO_SPLIT = 200
_YEARS = re.compile(
    r"(\d{1,3})(?:[.,;:]\d+| *1[/\u2044]2| and a half)? *(?:y|yo|yrs?|years?(?: old)?)?"
)
_CHILD = ("child", "kid", "girl", "boy")
_NO_CHILD = ("", "-", "?", "na", "n/a", "unknown", "adult", "grown up", "grown-up")


class Part(Enum):
    """What a speaker's recordings are for. The confidence must meet voices new to the network."""

    NETWORK = "network"
    CONFIDENCE = "confidence"
    HELD_OUT = "held out"


_PARTS = (Part.NETWORK, Part.HELD_OUT, Part.NETWORK, Part.CONFIDENCE)


@dataclass(frozen=True)
class Recording:
    path: Path
    kind: str
    text: str
    by_child: bool
    speaker: str

    @property
    def part(self) -> Part:
        part = _PARTS[zlib.crc32(self.speaker.encode()) % len(_PARTS)]
        no_use_to_network = part is Part.NETWORK and self.kind == "chatter" and not self.text
        return Part.CONFIDENCE if no_use_to_network else part


def read_manifest(path: Path) -> list[Recording]:
    if path.is_dir():
        path /= "manifest.tsv"
    if not (rows := read_table(path, ("file", "kind"), ("speaker", "age", "text"))):
        raise Location(path).error("the manifest lists no recordings.", "Add a line for each.")
    return [_recording(row, path.parent) for row in rows]


def held_out(recordings: list[Recording]) -> list[Recording]:
    """A family's own few recordings were never tuned on, and are too few to split."""
    if len(recordings) < _FEWEST_TO_SPLIT:
        return recordings
    return [recording for recording in recordings if recording.part is Part.HELD_OUT]


def split_repeats(recordings: list[Recording]) -> tuple[list[Recording], list[Recording]]:
    """To fit on, and held out. So few speakers cannot be split by a hash, so the last is held."""
    last = max(each.speaker for each in recordings)
    return [e for e in recordings if e.speaker != last], [
        e for e in recordings if e.speaker == last
    ]


def _recording(row: Row, folder: Path) -> Recording:
    file, kind = row["file"], plain_word(row["kind"])
    if kind not in _KINDS:
        raise row.location.error(f"the kind is {quoted(kind)}.", suggest(kind, _KINDS))
    if kind == "word" and not row["text"]:
        raise row.location.error("a word needs its text.", "Write what is said.")
    paths = (folder / name for name in (file, file.replace("\\", "/")))
    if (path := next(filter(Path.is_file, paths), None)) is None:
        raise row.location.error(f"there is no recording {quoted(file)}.", "Check the path.")
    if kind == "noise":  # Its text is a description, as in "[dog bark]".
        return Recording(path, kind, "", by_child=False, speaker=file)
    return Recording(path, kind, row["text"], _is_child(row), row["speaker"] or file)


def _is_child(row: Row) -> bool:
    age = plain_word(row["age"].replace("\u00bd", " 1/2"))
    if years := _YEARS.fullmatch(age):
        return int(years[1]) < _FIRST_TEEN
    if age not in (*_CHILD, *_NO_CHILD):
        raise row.location.error(f"{quoted(age)} is not an age.", "Write years, child or adult.")
    return age in _CHILD
