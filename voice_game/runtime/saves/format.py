"""The save format: JSON, with a version and a checksum.

To change it, raise FORMAT_VERSION, migrate older documents in `decode`, and add new fixtures
beside the old ones in tests/saves.
"""

import json
import zlib
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from voice_game.dialogue.content import Content
from voice_game.dialogue.memory import Family, Snapshot

FORMAT_VERSION = 1


class DamagedSaveError(ValueError):
    pass


class NewerSaveError(ValueError):
    pass


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _checksum(contents: object) -> int:
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())


def encode(snapshot: Snapshot, content: Content) -> bytes:
    contents = {"family": _adapter(Family).dump_python(snapshot.family, mode="json")}
    if match := snapshot.match:
        kind = content.menu[match.setup.variant].game.match_type
        contents |= {"match": _adapter(kind).dump_python(match, mode="json")}
        contents |= {"state": snapshot.state}
    document = {"format_version": FORMAT_VERSION, "crc32": _checksum(contents), "save": contents}
    return json.dumps(document).encode()


def decode(data: bytes, content: Content) -> Snapshot:
    try:
        return _decode(json.loads(data), content)
    except NewerSaveError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DamagedSaveError(str(error)) from error


def _decode(document: Any, content: Content) -> Snapshot:
    if (version := document["format_version"]) > FORMAT_VERSION:
        raise NewerSaveError(f"its format is {version}, and this release reads {FORMAT_VERSION}")
    contents = document["save"]
    if document["crc32"] != _checksum(contents):
        raise ValueError("its checksum does not match")
    family = _adapter(Family).validate_python(contents["family"])
    if "match" not in contents:
        return Snapshot(family)
    variant = contents["match"]["setup"]["variant"]
    if variant not in content.menu:
        raise NewerSaveError(f"this release has no game {variant!r}")
    match = _adapter(content.menu[variant].game.match_type).validate_python(contents["match"])
    return Snapshot(family, match, contents["state"])
