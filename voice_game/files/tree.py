"""A document in which every value is text and knows where it was written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from voice_game.core.errors import UserError

_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"

    def error(self, cause: str) -> UserError:
        return UserError(f"{self}: {cause}")


@dataclass(frozen=True)
class Text:
    place: Place
    value: str | None  # None where nothing was written.


@dataclass(frozen=True)
class Items:
    place: Place
    items: tuple["Node", ...]


@dataclass(frozen=True)
class Fields:
    place: Place
    fields: Mapping[str, "Node"]  # Keys as they were written.
    key_places: Mapping[str, Place]

    def written_key(self, key: str) -> str | None:
        """How `key` is spelt here, if it is here."""
        if key in self.fields:
            return key
        return next((each for each in self.fields if plain_key(each) == plain_key(key)), None)


Node = Text | Items | Fields


def plain_key(key: str) -> str:
    """The same for "Sounds like", "sounds-like" and "sounds_like"."""
    return re.sub(r"[\s_-]+", "_", key.strip().casefold())


def quoted(value: object) -> str:
    """Somebody's text, short and printable enough to go in a message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def is_blank(value: object) -> bool:
    """Nothing at all, or quotes with nothing between them."""
    return value is None or (isinstance(value, str) and not value.strip())


def to_data(node: Node) -> object:
    """The node as dicts, lists, strings and None."""
    match node:
        case Text():
            return node.value
        case Items():
            return [to_data(item) for item in node.items]
        case Fields():
            return {key: to_data(value) for key, value in node.fields.items()}


def place_of(node: Node, *steps: str | int) -> Place:
    """Where the value at these keys and indexes is, or the nearest thing that holds it."""
    place = node.place
    for step in steps:
        if isinstance(node, Items) and isinstance(step, int) and step < len(node.items):
            node = node.items[step]
            place = node.place
        elif isinstance(node, Fields) and (key := node.written_key(str(step))) is not None:
            place = node.key_places[key]
            node = node.fields[key]
    return place


def overlay(under: Node, over: Node) -> Node:
    """`over` laid on `under`, key by key. Where it is empty, `under` shows through."""
    if isinstance(over, Text) and is_blank(over.value):
        return under
    if not (isinstance(under, Fields) and isinstance(over, Fields)):
        return over
    kept = [key for key in under.fields if over.written_key(key) is None]
    fields = {key: under.fields[key] for key in kept}
    places = {key: under.key_places[key] for key in kept}
    for key, value in over.fields.items():
        below = under.written_key(key)
        fields[key] = value if below is None else overlay(under.fields[below], value)
        shows_through = below is not None and fields[key] is under.fields[below]
        places[key] = under.key_places[below] if below and shows_through else over.key_places[key]
    return Fields(over.place, fields, places)
