"""What the service runs, on a virtual sound card, with this test standing in for systemd."""

import os
import socket
import time
from pathlib import Path

import pytest

from tests.support.waiting import wait_until
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.benchmarks.rigs.usage import usage_of


@pytest.fixture
def card():
    with VirtualSoundCard(echo_ms=60) as card:
        yield card


@pytest.fixture
def manager(monkeypatch):
    """Gives what the program has told systemd since the last look."""
    name = f"voice-game-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "1000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as link:
        link.bind(f"\0{name}")

        def news():
            try:
                return [link.recv(99), *news()]
            except BlockingIOError:
                return []

        yield news


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in Path(folder).rglob("*")}


def test_it_waits_for_sound_chimes_sleeps_without_writing_and_wakes(card, manager):
    card.kill()
    with LivePlay(card, ["--service"]) as game:
        wait_until(lambda: any("no speaker" in line for line in game.log))
        assert manager() == []
        card.start()
        with card.recording() as speaker:
            wait_until(lambda: b"READY=1" in manager())
            assert game.expect("prompt")["state"].startswith("asleep")
            assert speaker.sounds()
            assert game.of_kind("say") == []

        def written():
            state = files_in(os.environ["VOICE_GAME_STATE_DIR"])
            return state, usage_of(game.process.pid).writes

        before = written()
        time.sleep(4)  # Long enough for the sound card to doze.
        game.say("We need milk, bread and some washing powder.")
        game.expect("heard", intent=None)
        assert written() == before
        with card.recording() as speaker:
            game.answer("let's play")
            game.expect("prompt")
            assert len(speaker.sounds()) > 50
        assert [heard["intent"] for heard in game.of_kind("heard") if heard["intent"]] == ["wake"]
        game.answer("two")


def test_only_audio_callbacks_feed_the_watchdog(card, manager):
    with LivePlay(card, ["--service"]) as game:
        wait_until(lambda: b"WATCHDOG=1" in manager())
        with card.frozen():
            wait_until(lambda: any("speaker has stopped" in line for line in game.log))
            manager()
            time.sleep(1)
            assert manager() == []
        wait_until(lambda: b"WATCHDOG=1" in manager())
        game.process.terminate()
        assert game.wait() == 0
        assert b"STOPPING=1" in manager()


@pytest.mark.parametrize("fault", ["volum: 1", "voice: {name: nobody}", "model: /nowhere"])
def test_settings_that_cannot_be_used_are_said_aloud(fault, card, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text(fault)
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(tmp_path / "config.yaml"))
    monkeypatch.delenv("VOICE_GAME_MODEL")
    with card.recording() as speaker, LivePlay(card, ["--service"]) as game:
        game.expect("say", saying="settings")
        wait_until(speaker.sounds)
