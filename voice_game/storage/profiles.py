"""The family's file, which outlives every game and is shared by all running copies.

Families found in format-1 saves join it in memory, and reach the disk with its next write. That
write comes before any such save is replaced, so a kill at any moment loses nobody.
"""

from collections.abc import Sequence
from pathlib import Path

from voice_game.core.reports import Json
from voice_game.dialogue.profiles import Family
from voice_game.storage.atomic import write_atomically
from voice_game.storage.checked_file import CheckedFile, locked
from voice_game.storage.format import (
    PROFILES,
    encode_family,
    family_from_json,
    family_in,
    family_to_json,
)


class ProfilesFile:
    """`old_families` are those of the folder's format-1 saves, oldest first."""

    def __init__(self, folder: Path, old_families: Sequence[Json]) -> None:
        path = folder / PROFILES
        self._file = CheckedFile(path, path.with_suffix(".spare"))
        stored = self._file.read(family_in)
        self.notices = self._file.notices
        joined = _joined(stored, old_families)
        self.family = family_from_json(joined)
        self._is_on_disk = joined == (stored or {}) and path.exists() == bool(stored)

    def save(self, family: Family) -> None:
        """Only what has changed here is written, over whatever other copies have written."""
        if self._file.protected or (self._is_on_disk and family == self.family):
            return
        with locked(self._file.path.with_suffix(".lock"), wait=True):
            stored = self._file.read(family_in)
            if self._file.protected:
                return
            before = family_to_json(self.family)
            data = encode_family(_merged(before, family_to_json(family), _joined(stored, [before])))
            # A true copy and not the one before, since a first write may hold years of play.
            for path in (self._file.path, self._file.fallback):
                write_atomically(path, data)
        self.family, self._is_on_disk = family, True


def _joined(stored: Json | None, others: Sequence[Json]) -> Json:
    """`stored`, with the players whom only the others know. Among those, the last has its way."""
    profiles: dict[str, Json] = {}
    for family in others:
        for key, profile in family.get("profiles", {}).items():
            earlier = profiles.get(key, {})
            taught = sorted({*earlier.get("taught", ()), *profile.get("taught", ())})
            profiles[key] = earlier | profile | ({"taught": taught} if taught else {})
    base = stored if stored is not None else others[-1] if others else {}
    profiles |= (stored or {}).get("profiles", {})
    return base | ({"profiles": profiles} if profiles else {})


def _merged(before: Json, ours: Json, theirs: Json) -> Json:
    """A three-way merge: `theirs`, with each change from `before` to `ours`."""
    merged = dict(theirs)
    for key in (*ours, *(before.keys() - ours.keys())):
        old, new, other = before.get(key), ours.get(key), theirs.get(key)
        if new == old:
            continue
        if key not in ours:
            merged.pop(key, None)
        elif isinstance(new, dict) and isinstance(other, dict):
            merged[key] = _merged(old if isinstance(old, dict) else {}, new, other)
        else:
            merged[key] = new
    return merged
