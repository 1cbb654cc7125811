"""The one kind of error that a person is meant to read, and making text fit to go in it."""

_LONGEST_QUOTE = 60


class UserError(Exception):
    """Bad usage, settings or input. The message names the cause and the fix."""


def quoted(value: object) -> str:
    """Somebody's text, short and printable enough to go in a message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def printable(text: str) -> str:
    """Control characters, which could command a terminal and are illegal in XML, spelt out."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
