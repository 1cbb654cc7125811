"""Threads that die and a clock that jumps."""

import os
import signal
import threading
import time
from pathlib import Path

from tests.frontends.live.in_process import playing
from tests.frontends.live.moves import game_goes_on
from tests.support.waiting import wait_until
from voice_game.benchmarks.rigs.usage import descendants
from voice_game.hearing import recognisers
from voice_game.hearing.listener import Listener
from voice_game.speaking.renderer import Renderer

YEAR = 365 * 86_400


def die_once(monkeypatch, owner, method):
    """The next call ends its thread, in a way that `except Exception` would not catch."""
    real, died = getattr(owner, method), []

    def dying(*arguments):
        if died:
            return real(*arguments)
        died.append(method)
        raise SystemExit

    monkeypatch.setattr(owner, method, dying)
    return died


def test_the_recogniser_and_the_voice_die_and_the_game_goes_on(hardware, monkeypatch):
    voice_died = die_once(monkeypatch, Renderer, "chunks")
    with playing(hardware) as game:
        wait_until(lambda: any(block.any() for block in hardware.played.copy()))
        assert voice_died
        game.catch_up()
        for helper in espeak_helpers():
            os.kill(helper, signal.SIGKILL)
        recogniser_died = die_once(monkeypatch, Listener, "feed")
        wait_until(lambda: recogniser_died)
        game.expect("say")
        game_goes_on(game)
        hardware.played.clear()
        wait_until(lambda: any(block.any() for block in hardware.played.copy()))


def espeak_helpers():
    commands = {pid: Path(f"/proc/{pid}/cmdline").read_bytes() for pid in descendants(os.getpid())}
    helpers = [pid for pid, command in commands.items() if b"espeak_worker" in command]
    assert helpers
    return helpers


def test_a_clock_that_jumps_neither_hurries_nor_stops_the_timers(
    hardware, settings_file, monkeypatch
):
    """Forward by a year is far past `sleep`, and back by two would put the nudge off for ever."""
    settings_file.write_text("voice: {speed: 2}\ntiming: {nudge: 1, offer_help: 300, sleep: 400}")
    real = time.time
    with playing(hardware) as game:
        game.expect("prompt")
        monkeypatch.setattr(time, "time", lambda: real() + YEAR)
        time.sleep(0.5)
        monkeypatch.setattr(time, "time", lambda: real() - YEAR)
        game.expect("say")
        game_goes_on(game)


def test_what_is_said_while_the_model_loads_is_still_heard(hardware, monkeypatch):
    loaded, real = threading.Event(), recognisers.open_recogniser

    def slow_to_load(model):
        loaded.wait()
        return real(model)

    monkeypatch.setattr(recognisers, "open_recogniser", slow_to_load)
    with playing(hardware, asleep=True) as game:
        game.expect("prompt")
        game.say("let's play")
        time.sleep(1.5)
        loaded.set()
        game.expect("heard", intent="wake")
