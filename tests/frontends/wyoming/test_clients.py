"""Clients that are broken, slow or too many, each beside a game that must go on."""

import asyncio
import contextlib
import json
import threading

import pytest
from wyoming.asr import Transcript
from wyoming.event import async_read_event, async_write_event
from wyoming.info import Describe
from wyoming.ping import Ping

from voice_game.benchmarks.rigs.wyoming_service import PATIENCE, tell
from voice_game.frontends.wyoming.address import Address
from voice_game.frontends.wyoming.house import Limits
from voice_game.frontends.wyoming.satellite import Satellite
from voice_game.frontends.wyoming.server import serving


@pytest.fixture
def beside_a_game(home, caplog):
    """Runs `scene(connect, uri)` between two answers of one room."""

    async def stage(scene, limits):
        with contextlib.ExitStack() as connections:
            async with serving(home.house, Address("127.0.0.1", 0), limits) as (address,):

                async def connect():
                    reader, writer = await asyncio.open_connection(*address)
                    connections.callback(writer.close)
                    return reader, writer

                await tell(address.uri, "Let's play", satellite_id="den")
                await scene(connect, address.uri)
                assert "Pick a name" in (await tell(address.uri, "2", satellite_id="den")).text

    def run(scene, **limits):
        asyncio.run(asyncio.wait_for(stage(scene, Limits(**limits)), PATIENCE))
        return [record.getMessage() for record in caplog.records if record.exc_info]

    return run


def line(**header):
    return json.dumps(header).encode() + b"\n"


def transcript(**data):
    return line(type="transcript", data=data)


async def kind_of_reply(connection, event):
    await async_write_event(event, connection[1])
    return (await async_read_event(connection[0])).type


MALFORMED = {
    "not JSON": b"GET / HTTP/1.1\r\n",
    "not text": b"\xff\xfe\x00\n",
    "a blank line": b"\n",
    "a list": b"[1]\n",
    "deeply nested": b"[" * 20_000 + b"\n",
    "no type": b"{}\n",
    "a type that is no word": line(type=[]),
    "a length that is no number": line(type="transcript", data_length="3"),
    "a fractional length": line(type="transcript", data_length=2.5) + b"{} ",
    "data that is not JSON": line(type="transcript", data_length=3) + b"abc",
    "data that is a list": line(type="transcript", data=[1]),
    "no text": transcript(),
    "text that is a number": transcript(text=2),
    "a context that is text": transcript(text="two", context="den"),
    "an id that is a list": transcript(text="two", context={"satellite_id": ["den"]}),
    "an id that is half a character": transcript(text="two", context={"device_id": "\ud800"}),
    "a long id": transcript(text="two", context={"satellite_id": "x" * 256}),
    "a long header": b"x" * 66_000,
    "long data, only promised": line(type="transcript", data_length=10**12),
    "a long payload, only promised": line(type="audio-chunk", payload_length=70_000),
}


@pytest.mark.parametrize("message", MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_message_gets_an_error_and_is_hung_up_on(beside_a_game, message):
    async def scene(connect, uri):
        reader, writer = await connect()
        writer.write(message)
        assert (await async_read_event(reader)).data["code"] == "bad-message"
        assert await reader.read() == b""
        writer.close()

    assert beside_a_game(scene) == []


def test_odd_text_is_only_a_miss(beside_a_game):
    async def scene(connect, uri):
        reader, writer = await connect()
        for text in ("Let's play", "\ud800", "\0", "{player}", "🐕" * 1000, "9" * 1000):
            writer.write(transcript(text=text))
            assert (await async_read_event(reader)).type == "handled"

    assert beside_a_game(scene) == []


def test_one_connection_carries_many_messages_and_unknown_ones_are_passed_over(beside_a_game):
    async def scene(connect, uri):
        connection = await connect()
        connection[1].write(line(type="audio-chunk", payload_length=4) + b"\n\n\n\n")
        assert await kind_of_reply(connection, Ping().event()) == "pong"
        assert await kind_of_reply(connection, Describe().event()) == "info"
        assert await kind_of_reply(connection, Transcript("Hello").event()) == "not-handled"

    assert beside_a_game(scene) == []


UNFINISHED = [b"", b'{"type": "trans', line(type="transcript", data_length=50) + b'{"text"']


@pytest.mark.parametrize("sent", UNFINISHED)
def test_a_stalled_client_holds_up_no_game_and_no_shutdown(beside_a_game, sent):
    async def scene(connect, uri):
        (await connect())[1].write(sent)

    assert beside_a_game(scene, message_seconds=10 * PATIENCE) == []


@pytest.mark.parametrize("sent", UNFINISHED)
def test_a_stalled_client_is_hung_up_on(home, sent):
    async def stall():
        limits = Limits(**{"message_seconds" if sent else "idle_seconds": 0.05})
        async with serving(home.house, Address("127.0.0.1", 0), limits) as (address,):
            reader, writer = await asyncio.open_connection(*address)
            writer.write(sent)
            with contextlib.closing(writer):
                return await asyncio.wait_for(reader.read(), PATIENCE)

    assert asyncio.run(stall()) == b""


@pytest.mark.parametrize("sent", [*UNFINISHED, transcript(text="Let's play")])
def test_a_client_that_drops_disturbs_nothing(beside_a_game, sent):
    async def scene(connect, uri):
        _, writer = await connect()
        writer.write(sent)
        writer.transport.abort()

    assert beside_a_game(scene) == []


def test_past_the_limit_a_connection_is_refused(beside_a_game):
    async def scene(connect, uri):
        held = [await connect(), await connect()]
        for connection in held:
            assert await kind_of_reply(connection, Ping().event()) == "pong"
        with pytest.raises(ConnectionError, match="'code': 'busy'"):
            await tell(uri, "Let's play")
        held[0][1].write_eof()
        await held[0][0].read()

    assert beside_a_game(scene, connections=2, crowded_idle_seconds=PATIENCE) == []


def test_idle_clients_cannot_lock_a_game_out(beside_a_game):
    async def scene(connect, uri):
        for _ in range(3):
            assert await kind_of_reply(await connect(), Ping().event()) == "pong"

    assert beside_a_game(scene, connections=2, crowded_idle_seconds=0) == []


def test_a_slow_disk_holds_up_only_its_own_room(beside_a_game, monkeypatch):
    writing, written, save = threading.Event(), threading.Event(), Satellite.save

    def save_slowly_once(room, answer):
        if not writing.is_set():
            writing.set()
            written.wait(PATIENCE)
        return save(room, answer)

    async def scene(connect, uri):
        monkeypatch.setattr(Satellite, "save", save_slowly_once)
        slow = asyncio.create_task(tell(uri, "Let's play", satellite_id="loft"))
        await asyncio.to_thread(writing.wait, PATIENCE)
        queued = asyncio.create_task(tell(uri, "Three", satellite_id="loft"))
        assert (await tell(uri, "Help", satellite_id="den")).continue_conversation
        assert not slow.done()
        written.set()
        assert (await queued).text.startswith("Three")
        await slow

    assert beside_a_game(scene) == []


def test_a_fault_of_our_own_is_logged_and_answered(beside_a_game, monkeypatch):
    async def scene(connect, uri):
        with monkeypatch.context() as patch:
            patch.setattr(Satellite, "answer", lambda *_: 1 / 0)
            assert await kind_of_reply(await connect(), Transcript("Hello").event()) == "error"

    assert beside_a_game(scene) == ["A transcript could not be answered."]
