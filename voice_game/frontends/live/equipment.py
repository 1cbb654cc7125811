"""The parts that need only the settings, and that take a while to warm up."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from voice_game.appliance.watchdog import Watchdog
from voice_game.devices.sound_card import SoundCard
from voice_game.frontends.live.station import LiveStation
from voice_game.settings.schema import Settings
from voice_game.speaking.renderer import Renderer

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Equipment:
    settings: Settings
    station: LiveStation
    card: SoundCard
    renderer: Future[Renderer]


@contextlib.contextmanager
def switch_on(settings: Settings) -> Iterator[Equipment]:
    """Returns at once, so that the speaker's lead-in passes while the games are loaded."""
    audio = settings.audio
    station = LiveStation(barge_in=audio.barge_in)
    watchdog = Watchdog()

    def heartbeat() -> None:
        if station.well:
            watchdog.beat()

    card = SoundCard(
        station.hearing,
        station.post,
        heartbeat,
        microphone=audio.microphone,
        speaker=audio.speaker,
        lead_in=audio.lead_in,
    )
    card.start()
    try:
        from voice_game.app.voice import open_renderer  # Late, so that the lead-in covers it.

        yield Equipment(settings, station, card, in_background(lambda: open_renderer(settings)))
    finally:
        watchdog.stopping()
        card.close()


def in_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's thread, this one does not hold up the program's exit."""
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="loading", daemon=True).start()
    return future
