"""Reads a game's source for the lines and sounds that it names, which no table declares."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voice_game.core.errors import Location


@dataclass(frozen=True)
class Mention:
    key: str
    location: Location
    values: frozenset[str] | None = None  # The gaps that it fills, where that can be told.
    is_prefix: bool = False  # The rest of the key is worked out in play.

    def may_be(self, key: str) -> bool:
        return key.startswith(self.key) if self.is_prefix else key == self.key


class SourceIndex:
    """Of the package's imported modules. A key that cannot be read is passed over."""

    def __init__(self, package: str, main: Path) -> None:
        self._main = main
        modules = (
            m for name, m in sys.modules.copy().items() if f"{name}.".startswith(f"{package}.")
        )
        paths = (Path(getattr(module, "__file__", None) or "") for module in modules)
        self._sources = {path: path.read_bytes() for path in paths if path.suffix == ".py"}

    def location_of(self, text: str) -> Location:
        """The first line that holds this in quotes, or else as a word."""
        for wanted in (f'"{text}"', f"'{text}'", text):
            for path, source in self._sources.items():
                if (index := source.find(wanted.encode())) >= 0:
                    return Location(path, source.count(b"\n", 0, index) + 1)
        return Location(self._main)

    def mentions(self, kind: str) -> Iterator[Mention]:
        """The first argument of each call of the class so named."""
        for path, source in self._sources.items():
            if f"{kind}(".encode() in source:
                yield from _mentions(ast.parse(source), kind, path)


def _mentions(module: ast.Module, kind: str, path: Path) -> Iterator[Mention]:
    classes = (node.body if isinstance(node, ast.ClassDef) else [node] for node in module.body)
    for scope in (node for members in classes for node in members):
        nodes = list(ast.walk(scope))
        for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
            if kind in (getattr(call.func, "id", None), getattr(call.func, "attr", None)):
                given = [keyword.arg for keyword in call.keywords]
                values = frozenset(filter(None, given)) if all(given) else None
                for key, is_prefix in _keys(call.args[0], nodes):
                    location = Location(path, call.lineno)
                    yield Mention(key, location, None if is_prefix else values, is_prefix)


def _keys(value: ast.expr, scope: list[ast.AST]) -> Iterator[tuple[str, bool]]:
    """Each text that an expression may be, and whether that is only its start."""
    match value:
        case ast.Constant(str(key)):
            yield key, False
        case ast.JoinedStr([ast.Constant(str(start)), *_]):
            yield start, True
        case ast.IfExp(_, one, other):
            yield from (*_keys(one, scope), *_keys(other, scope))
        case ast.Name(name):
            for node in scope:
                match node:
                    case ast.Assign([ast.Name(target)], assigned) if target == name:
                        yield from _keys(assigned, [])
