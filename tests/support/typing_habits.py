"""The same YAML file, as different people and editors would save it."""

import re
import unicodedata
from collections.abc import Callable


def _tabs(text: str) -> str:
    return re.sub(r"(?m)^(  )+", lambda indent: "\t" * (len(indent[0]) // 2), text)


def _keys(text: str, change: Callable[[str], str]) -> str:
    return re.sub(r"(?m)^([ -]*)(\w+):", lambda key: f"{key[1]}{change(key[2])}:", text)


HABITS: dict[str, Callable[[str], bytes]] = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows ansi": lambda text: text.encode("cp1252"),
    "separate accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tab indents": lambda text: _tabs(text).encode(),
    "tab after colons": lambda text: text.replace(": ", ":\t").encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "zero-width spaces": lambda text: text.replace(": ", ": \u200b").encode(),
    "capital keys": lambda text: _keys(text, str.upper).encode(),
    "keys as words": lambda text: _keys(text, lambda key: key.title().replace("_", " ")).encode(),
    "curly quotes": lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).encode(),
    "dashes made long": lambda text: text.replace(" - ", " \u2013 ").encode(),
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text).encode(),
    "pasted from a page": lambda text: f"```yaml\n{text}```\n".encode(),
    "document markers": lambda text: f"---\n{text}---\n".encode(),
}
