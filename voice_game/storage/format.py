"""Save format 2: the family in one file, and the game in progress in another.

A new field needs only a default. Any other change to a game's own state is a `Migration` of that
game. Any other change here raises FORMAT_VERSION, and gets a module like `format_1` and fixtures
in tests/saves.
"""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from voice_game.core.game import Game, Migration
from voice_game.core.reports import Json
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Counters, Family, Snapshot
from voice_game.storage import format_1
from voice_game.storage.checked_file import Document, seal

PROFILES = "profiles.json"


class UnavailableGameError(Exception):
    """The file is whole, but the games that are installed cannot go on with it."""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _match_adapter(game: Game[Any, Any]) -> TypeAdapter[Any]:
    kind: Any = game.match_type
    return _adapter(kind)


def family_to_json(family: Family) -> Json:
    """Defaults are left out, so that a merge can tell what was set from what never was."""
    voiceless = replace(family, voices={})  # They have files of their own.
    return dict(_adapter(Family).dump_python(voiceless, mode="json", exclude_defaults=True))


def family_from_json(family: Json) -> Family:
    valid: Family = _adapter(Family).validate_python(family)
    return valid


def encode_family(family: Json) -> bytes:
    return seal({"family": json.dumps(family, ensure_ascii=False).encode()})


def family_in(document: Document) -> Json:
    """That of a profiles file, or of a format-1 save. A later game's file has none."""
    family: Json = document.body.get("family", {})
    if document.format_version == 1:
        family = format_1.migrate_family(family)
    family_from_json(family)  # Only checked: the JSON may hold keys that a later release added.
    return family


def encode_game(snapshot: Snapshot, content: Content) -> bytes:
    if (match := snapshot.match) is None:
        return seal({})
    game = content.menu[match.setup.variant].game
    return seal(
        {
            "game": json.dumps(game.name).encode(),
            "version": b"%d" % game.version,
            "match": _match_adapter(game).dump_json(match),
            "state": json.dumps(snapshot.state).encode(),
            "counters": _adapter(Counters).dump_json(snapshot.counters),
        }
    )


def game_in(document: Document, content: Content) -> Snapshot:
    """With no family. Raises UnavailableGameError."""
    if "match" not in document.body:
        return Snapshot()
    try:
        is_old = document.format_version == 1
        return _decode_game(
            format_1.migrate_game(document.body) if is_old else document.body, content
        )
    except UnavailableGameError:
        raise
    except Exception as error:  # A game's own migration may raise anything.
        cause = " ".join([f"{type(error).__name__}:", *str(error).split("\n")[:3]])
        raise UnavailableGameError(
            f"its fields do not fit the game, or its migrations ({cause})"
        ) from error


def _decode_game(saved: Json, content: Content) -> Snapshot:
    match, variant = saved["match"], saved["match"]["setup"]["variant"]
    entry = content.menu.get(variant)
    if entry is None or saved.get("game", entry.game.name) != entry.game.name:
        raise UnavailableGameError(f"no game that is installed has the variant {variant!r}")
    game, version = entry.game, saved["version"]
    if version > game.version:
        raise UnavailableGameError(f"it needs a newer version of {game.name}")
    for migration in game.migrations[version - 1 :]:
        match = match | {
            "position": migration.position(match["position"]),
            "notes": migration.notes(match["notes"]),
            **{key: _migrated(match.get(key, ()), migration) for key in ("history", "undone")},
        }
    counters = _adapter(Counters).validate_python(saved["counters"])
    return Snapshot(Family(), _match_adapter(game).validate_python(match), saved["state"], counters)


def _migrated(checkpoints: list[Json], migration: Migration) -> list[Json]:
    return [each | {"position": migration.position(each["position"])} for each in checkpoints]
