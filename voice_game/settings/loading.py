"""Loading the settings: config.yaml, with the family's own file laid over it."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from voice_game.core.errors import UserError
from voice_game.settings.schema import Settings
from voice_game.settings.tree import Node, location_of, overlay
from voice_game.settings.validation import validate
from voice_game.settings.yaml_text import read_document
from voice_game.storage.atomic import write_atomically
from voice_game.storage.paths import (
    LAST_GOOD_SETTINGS,
    config_dir,
    from_environment,
    shipped,
    state_dir,
)

_FILE_NAME = "config.yaml"
_SOUNDS = "sounds"
_LAST_GOOD_SET = "last-good-set.yaml"

_Check = Callable[[Settings], object]

_log = logging.getLogger(__name__)


def default_settings() -> Settings:
    """The settings as released, whatever any file on this machine says."""
    return Settings()


def own_settings_file() -> Path | None:
    """The family's own file: the one in VOICE_GAME_CONFIG, else the one in their config folder."""
    usual = config_dir() / _FILE_NAME
    return from_environment("VOICE_GAME_CONFIG") or (usual if os.path.lexists(usual) else None)


def load_settings(path: Path | None = None) -> Settings:
    """The settings in force, or a UserError. `path` takes the place of the family's own file."""
    document = read_document(shipped(_FILE_NAME), wrapped_text=False)
    if own := path or own_settings_file():
        document = overlay(document, read_document(own, wrapped_text=False))
    settings = validate(document, Settings)
    usual = (own.absolute().parent if own else config_dir()) / _SOUNDS
    folder = _beside_its_file(settings.sounds.folder, document, "sounds", "folder")
    folder = folder or (usual if os.path.lexists(usual) else None)
    return settings.model_copy(
        update={
            "sounds": settings.sounds.model_copy(update={"folder": folder}),
            "set": _beside_its_file(settings.set, document, "set"),
            "model": _beside_its_file(settings.model, document, "model"),
        }
    )


def load_settings_at_boot(check: _Check = lambda settings: None) -> tuple[Settings, bool]:
    """Settings to play with whatever happens, and whether the family's own are broken.

    Nobody reads a speaker's error messages, so broken settings give way to the last good ones.
    `check` raises UserError for settings that load but cannot be used, such as a faulty set.
    """
    try:
        settings = load_settings()
        check(settings)
    except UserError as error:
        _log.error("%s", error)
        return _last_good(check), True
    _keep_as_last_good(settings)
    return settings, False


def _beside_its_file(path: Path | None, document: Node, *keys: str) -> Path | None:
    if path is None:
        return None
    folder = location_of(document, *keys).path.absolute().parent
    return folder / os.path.expanduser(path)  # noqa: PTH111 - never raises


def _last_good(check: _Check) -> Settings:
    try:
        settings = Settings.model_validate_json((state_dir() / LAST_GOOD_SETTINGS).read_bytes())
        check(settings)
    except (OSError, ValidationError, UserError):
        return default_settings()
    return settings


def _keep_as_last_good(settings: Settings) -> None:
    try:
        if settings.set:
            copy = state_dir().absolute() / _LAST_GOOD_SET
            _write_if_changed(copy, settings.set.read_bytes())
            settings = settings.model_copy(update={"set": copy})
        _write_if_changed(state_dir() / LAST_GOOD_SETTINGS, settings.model_dump_json().encode())
    except OSError as error:
        _log.warning("Cannot keep a copy of the settings: %s", error)


def _write_if_changed(path: Path, data: bytes) -> None:
    if not (path.exists() and path.read_bytes() == data):
        write_atomically(path, data)
