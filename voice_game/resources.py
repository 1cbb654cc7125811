"""Where the files that ship beside the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """A top-level file or folder: inside the package in a wheel, beside it in a clone."""
    inside = _PACKAGE / name
    return inside if inside.exists() else _PACKAGE.parent / name


def clone() -> Path | None:
    """The top of the clone that this is running from, or None for an installed wheel."""
    return None if (_PACKAGE / "grammars").exists() else _PACKAGE.parent
