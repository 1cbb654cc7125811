"""Puts lines into words, from the lines.yaml files."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

import yaml

from voice_game.core.speech import Line, Series, Value

# The base loader keeps every scalar as text, so that "no" is a word.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Template(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        """`{animal!u}` starts a sentence."""
        return value[:1].upper() + value[1:] if conversion == "u" else value


def _flatten(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, node in tree.items():
        if isinstance(node, dict):
            yield from _flatten(node, f"{prefix}{name}.")
        else:
            yield prefix + name, (node,) if isinstance(node, str) else tuple(node)


class Lines:
    """Each key has one wording, or several that take turns.

    A line with a `count` may have the keys `zero`, `one` and `many` under it.
    """

    def __init__(self, paths: Iterable[Path]) -> None:
        self.wordings: dict[str, tuple[str, ...]] = {}
        for path in paths:
            self.wordings.update(_flatten(yaml.load(path.read_text("utf-8"), _LOADER)))

    def __contains__(self, key: str) -> bool:
        return key in self.wordings

    def vary(self, value: Value, uses: dict[str, int]) -> str:
        """The words, in the wording after the one that `uses` says came last."""
        if isinstance(value, Line) and len(self.wordings[key := self._key(value)]) > 1:
            uses[key] = uses.get(key, -1) + 1
        return self.words(value, uses)

    def words(self, value: Value, uses: Mapping[str, int]) -> str:
        """The words, as they were last said."""
        match value:
            case str():
                return value
            case int():
                numbers = self.wordings["word.numbers"]
                return numbers[value] if 0 <= value < len(numbers) else str(value)
            case Series():
                *most, last = (self.words(item, uses) for item in value.items)
                joiner = self.words(value.joiner, uses)
                return f"{', '.join(most)} {joiner} {last}" if most else last
            case Line():
                key = self._key(value)
                wording = self.wordings[key][uses.get(key, 0) % len(self.wordings[key])]
                gaps = {name: self.words(gap, uses) for name, gap in value.values.items()}
                return _Template().vformat(wording, (), gaps)

    def _key(self, line: Line) -> str:
        if line.key in self.wordings:
            return line.key
        count = line.values.get("count")
        key = f"{line.key}.{'zero' if count == 0 else 'one' if count == 1 else 'many'}"
        return key if key in self.wordings else f"{line.key}.many"
