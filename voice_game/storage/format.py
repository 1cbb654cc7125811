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
from voice_game.dialogue.profiles import Counters, Family, Snapshot

FORMAT_VERSION = 1

_BODY_KEY = b'"save":'  # The checksum covers the bytes of its value, as they were written.


class DamagedSaveError(ValueError):
    pass


class NewerSaveError(ValueError):
    pass


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _match_adapter(content: Content, variant: str) -> TypeAdapter[Any]:
    kind: Any = content.menu[variant].game.match_type
    return _adapter(kind)


def encode(snapshot: Snapshot, content: Content) -> bytes:
    parts = {"family": _adapter(Family).dump_json(snapshot.family)}
    if match := snapshot.match:
        parts["match"] = _match_adapter(content, match.setup.variant).dump_json(match)
        parts["counters"] = _adapter(Counters).dump_json(snapshot.counters)
        parts["state"] = json.dumps(snapshot.state).encode()
    body = b"{%b}" % b",".join(b'"%b":%b' % (key.encode(), part) for key, part in parts.items())
    head = b'{"format_version":%d,"crc32":%d,' % (FORMAT_VERSION, zlib.crc32(body))
    return head + _BODY_KEY + body + b"}\n"


def decode(data: bytes, content: Content) -> Snapshot:
    try:
        return _decode(data, content)
    except NewerSaveError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DamagedSaveError(str(error)) from error


def _decode(data: bytes, content: Content) -> Snapshot:
    document = json.loads(data)
    if (version := document["format_version"]) > FORMAT_VERSION:
        raise NewerSaveError(f"its format is {version}, and this release reads {FORMAT_VERSION}")
    contents = document["save"]
    if document["crc32"] != zlib.crc32(data.partition(_BODY_KEY)[2].rstrip()[:-1]):
        raise ValueError("its checksum does not match")
    family = _adapter(Family).validate_python(contents["family"])
    if "match" not in contents:
        return Snapshot(family)
    variant = contents["match"]["setup"]["variant"]
    if variant not in content.menu:
        raise NewerSaveError(f"this release has no game {variant!r}")
    match = _match_adapter(content, variant).validate_python(contents["match"])
    uses = contents["match"].get("line_uses", {})
    counters = contents.get("counters") or {
        "help_from": uses.pop("help", 0),
        "picks": uses.pop("pick", 0),
        "wordings": uses,
    }
    return Snapshot(family, match, contents["state"], Counters(**counters))
