"""Reads a table as people type it and spreadsheets save it."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_game.core.errors import Location, quoted
from voice_game.settings.plain_text import plain_word, read_tabbed_text, straighten
from voice_game.settings.validation import nearest

_MAX_BYTES = 16 * 1024 * 1024
_DELIMITERS = "\t,;"


@dataclass(frozen=True)
class Row:
    location: Location
    cells: dict[str, str]  # By the column's name, in small letters.

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_table(path: Path, columns: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows under the first line that names all these columns, in any order, among others."""
    text = read_tabbed_text(path, _MAX_BYTES)
    for delimiter in _DELIMITERS:
        rows = _rows(path, text, delimiter)
        for location, cells in rows:
            if {*columns} <= {*(header := [_column(cell) for cell in cells])}:
                _check_spelling(location, header, optional)
                return [_row(place, header, cells) for place, cells in rows if any(cells)]
    raise Location(path, 1).error(
        f"no line names the columns {', '.join(columns)}.",
        "Start with one that does, with tabs or commas between them.",
    )


def _column(cell: str) -> str:
    """Without its unit, as in "Age (years)"."""
    return plain_word(cell).partition("(")[0].rstrip(":* ")


def _check_spelling(location: Location, header: list[str], optional: Sequence[str]) -> None:
    """Or a column that may be left out would be passed over in silence."""
    missing = {*optional} - {*header}
    for name in header:
        if meant := nearest(name, missing) or next(iter(missing & {*name.split()}), None):
            raise location.error(
                f"{quoted(name)} is not a column here.", f'Did you mean "{meant}"?'
            )


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[Location, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Location(path, line), [straighten(cell).strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise Location(path, line).error(f"{error}.", "Is a quote left open?") from None


def _row(location: Location, header: list[str], cells: list[str]) -> Row:
    if any("\n" in cell for cell in cells):  # It may have swallowed the rows below.
        raise location.error("a cell here runs over several lines.", "Is a quote left open?")
    if any(cells[len(header) :]):
        raise location.error(
            "this row has more cells than there are columns.",
            "Put quotes round a cell that holds a comma.",
        )
    return Row(location, dict(zip(header, cells, strict=False)))
