"""One room on disk: an ordinary save, and what has been heard since it was made.

A save holds a game's own question, but not a place in the set-up or in a repair. The dialogue is
a function of its events, so hearing those few again brings back any question that was open.
"""

import logging
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from voice_game.core.events import Recognition
from voice_game.core.reports import Heard
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Snapshot
from voice_game.storage.atomic import write_atomically
from voice_game.storage.saves import ROOM_SAVE, GameFile, SaveFiles

_MOST_HEARD = 200
_HEARD = TypeAdapter(list[Heard])

_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, content: Content, folder: Path) -> None:
        self._files = SaveFiles(GameFile(content, folder / ROOM_SAVE))
        self._since_path = folder / "since.json"
        self.notices = self._files.notices
        self.snapshot = self._files.snapshot
        # What came after a damaged save does not follow from the one before it.
        heard = (
            [] if self._files.game.notices or self._files.game.unavailable else self._read_since()
        )
        self.since = list(takewhile(lambda each: _is_installed(each, content), heard))

    def start_from(self, snapshot: Snapshot) -> None:
        self.snapshot, self.since = snapshot, []

    def add(self, event: Recognition) -> None:
        """Only the grammar's phrases are kept in words. Other talk is nobody's business."""
        if len(self.since) < _MOST_HEARD:
            heard = Heard.of(event)
            self.since.append(
                heard if heard.intent and not heard.loose else replace(heard, text="")
            )

    def write(self) -> None:
        """Raises OSError. Cut short at any point, it leaves a question that was once open."""
        if self.snapshot is not self._files.snapshot or self._files.game.protected:
            if not self._files.game.protected:
                self._since_path.unlink(missing_ok=True)
            self._files.save(self.snapshot)
        # What was said while the saved game could not be played must never be replayed into it.
        if self.since and (self.snapshot.match or not self._files.game.holds_a_game):
            write_atomically(self._since_path, _HEARD.dump_json(self.since))

    def _read_since(self) -> list[Heard]:
        try:
            return _HEARD.validate_json(self._since_path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValidationError):
            _log.warning("%s is unreadable, so that room goes on from its save.", self._since_path)
            return []


def _is_installed(heard: Heard, content: Content) -> bool:
    return "game" not in heard.slots or heard.slots["game"] in content.menu


def last_used(folder: Path) -> float:
    """Seconds since the epoch, or 0. Each write renames a file, and that dates its folder."""
    try:
        return folder.stat().st_mtime
    except OSError:
        return 0
