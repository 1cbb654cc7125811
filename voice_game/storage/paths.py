"""Where files are: this user's folders, which naming does not create, and what ships with us."""

import os
from pathlib import Path

import platformdirs

SATELLITES = "satellites"  # In the state folder, as is this:
LAST_GOOD_SETTINGS = "last-good-settings.json"

_APP = "voice-game"

_PACKAGE = Path(__file__).parents[1]


def from_environment(variable: str) -> Path | None:
    """The path in an environment variable, or None if it is unset or empty."""
    value = os.environ.get(variable)
    return Path(os.path.expanduser(value)) if value else None  # noqa: PTH111 - never raises


def state_dir() -> Path:
    """Saved games, remembered players and the last good settings."""
    return from_environment("VOICE_GAME_STATE_DIR") or platformdirs.user_state_path(_APP)


def data_dir() -> Path:
    """Downloaded models, when not running from a clone."""
    return platformdirs.user_data_path(_APP)


def cache_dir() -> Path:
    """Whatever can be made again."""
    return platformdirs.user_cache_path(_APP)


def config_dir() -> Path:
    """The family's own settings."""
    return platformdirs.user_config_path(_APP)


def shipped(name: str) -> Path:
    """A top-level file or folder: inside the package in a wheel, beside it in a clone."""
    inside = _PACKAGE / name
    return inside if inside.exists() else _PACKAGE.parent / name


def clone() -> Path | None:
    """The top of the clone that this is running from, or None for an installed wheel."""
    return None if (_PACKAGE / "grammars").exists() else _PACKAGE.parent
