"""Wyoming messages: reading one within limits, and the reply that it gets."""

import asyncio
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any, cast

from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info
from wyoming.ping import Ping, Pong

from voice_game.frontends.wyoming.house import Caller, House, Limits

_NAME = "voice-game"
_DESCRIPTION = "Cadomino and Doggone, two domino games for children"


class BadMessageError(Exception):
    """Its text is for the client, and never quotes what the client sent."""


class _Metered:
    """The library reads as many bytes as a header claims, so the claim is checked first."""

    def __init__(self, reader: asyncio.StreamReader, first_byte: bytes, most: int) -> None:
        self._reader = reader
        self._first_byte = first_byte
        self._most = most
        self._used = 0

    async def readline(self) -> bytes:
        line = self._first_byte
        try:
            line += b"" if line == b"\n" else await self._reader.readuntil()
        except asyncio.LimitOverrunError as error:
            self._count(error.consumed + len(line))
        self._count(len(line))
        return line

    async def readexactly(self, size: int) -> bytes:
        self._count(size)
        return await self._reader.readexactly(size)

    def _count(self, size: int) -> None:
        self._used += size
        if self._used > self._most:
            raise BadMessageError(f"A message may have at most {self._most} bytes.")


async def read_message(reader: asyncio.StreamReader, first_byte: bytes, limits: Limits) -> Event:
    metered = cast(asyncio.StreamReader, _Metered(reader, first_byte, limits.message_bytes))
    try:
        event = await async_read_event(metered)
    except (AttributeError, KeyError, TypeError, RecursionError):  # JSON, but of another shape.
        event = None
    if event is None or not isinstance(event.type, str):
        raise BadMessageError("That is not a Wyoming message.")
    return event


async def reply_to(event: Event, house: House, limits: Limits) -> Event | None:
    """None for a kind of message that is not ours, which the protocol says to pass over."""
    if Describe.is_type(event.type):
        return _info()
    if Ping.is_type(event.type):
        text = _fields(event.data).get("text")
        return Pong(text if _is_text(text) else None).event()
    if not Transcript.is_type(event.type):
        return None
    fields = _fields(event.data)
    if not isinstance(text := fields.get("text"), str):
        raise BadMessageError("A transcript must have text.")
    caller = _caller(_fields(fields.get("context")), limits)
    answer = await house.answer(caller, text)
    context = {key: value for key, value in asdict(caller).items() if value} or None
    if answer.handled:
        return Handled(answer.text, context, continue_conversation=answer.listens).event()
    return NotHandled(answer.text, context).event()


def _fields(data: object) -> dict[str, Any]:
    if not isinstance(data, dict | None):
        raise BadMessageError("A message's data and context must be JSON objects.")
    return data or {}


def _is_text(value: object) -> bool:
    """JSON can hold half of a surrogate pair, which cannot be written back."""
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def _caller(context: dict[str, Any], limits: Limits) -> Caller:
    ids = {key: context[key] for key in asdict(Caller()) if context.get(key) is not None}
    for key, value in ids.items():
        if not _is_text(value) or len(value) > limits.id_characters:
            raise BadMessageError(
                f"{key} must be text of at most {limits.id_characters} characters."
            )
    return Caller(**ids)


@cache
def _info() -> Event:
    about: dict[str, Any] = {
        "attribution": Attribution(_NAME, url=""),
        "installed": True,
        "description": _DESCRIPTION,
        "version": version(_NAME),
    }
    model = HandleModel(name="dominoes", languages=["en"], **about)
    return Info(handle=[HandleProgram(name=_NAME, models=[model], **about)]).event()
