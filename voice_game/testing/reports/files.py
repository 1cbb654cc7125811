"""Where reports are kept, and writing them."""

import contextlib
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from voice_game.core.errors import Location, UserError
from voice_game.storage.paths import cache_dir
from voice_game.testing.reports.page import report_page
from voice_game.testing.results import Result

_LONGEST_NAME = 50  # Letters, of up to four bytes each.


@dataclass(frozen=True)
class Reports:
    """In a folder that was asked for, every run gets one. Otherwise only a failure does."""

    asked_for: Path | None = None

    @property
    def folder(self) -> Path:
        return self.asked_for or cache_dir() / "reports"

    def open(self) -> None:
        if self.asked_for:
            with _writing(self.asked_for):
                self.asked_for.mkdir(parents=True, exist_ok=True)

    def keep(self, result: Result, audio: Path, name: str) -> None:
        if self.asked_for or result.failures:
            wav = self.folder / f"{name}.wav"
            result.page = self.add(f"{name}.html", report_page(result, audio, wav.name))
            with self._forgiving_the_cache(), _writing(wav):
                if result.page:
                    shutil.copyfile(audio, wav)

    def add(self, name: str, text: str) -> Path | None:
        with self._forgiving_the_cache():
            write(self.folder / name, text.encode())
            return self.folder / name
        return None

    @contextlib.contextmanager
    def _forgiving_the_cache(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if self.asked_for:
                raise
            print(error, file=sys.stderr)


def file_names(titles: Iterable[str]) -> Iterator[str]:
    """A different name for each, and the same names on every run."""
    uses: Counter[str] = Counter(["index"])
    for title in titles:
        name = "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_NAME]
        uses[name] += 1
        yield name if uses[name] == 1 else f"{name}.{uses[name]}"


def write(path: Path, data: bytes) -> None:
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot be written ({error.strerror})."
        raise Location(path).error(cause, "Name another.") from None
