"""The parts that need only the settings, and that take a while to warm up."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from voice_game.devices.sound_card import SoundCard
from voice_game.devices.watchdog import Watchdog
from voice_game.runtime.live.background import in_background
from voice_game.runtime.live.station import LiveStation
from voice_game.runtime.settings import Settings
from voice_game.runtime.speech import open_renderer
from voice_game.speaking.renderer import Renderer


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
        station.ear,
        station.post,
        heartbeat,
        microphone=audio.microphone,
        speaker=audio.speaker,
        lead_in=audio.lead_in,
    )
    card.start()
    try:
        yield Equipment(settings, station, card, in_background(lambda: open_renderer(settings)))
    finally:
        watchdog.stopping()
        card.close()
