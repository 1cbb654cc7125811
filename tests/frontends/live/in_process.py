"""Live play in this process, so that its hardware, threads and clock can be got at."""

import contextlib
import threading

from tests.support.typed import request_of, usual_content
from tests.support.waiting import wait_until
from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.benchmarks.rigs.live_play import LiveGame
from voice_game.core.players import Level
from voice_game.frontends.live.equipment import switch_on
from voice_game.frontends.live.opening import open_live_station
from voice_game.settings.loading import load_settings
from voice_game.simulation.voices import synthetic_voice
from voice_game.storage.saves import NoSaves


class Game(LiveGame):
    def __init__(self, hardware):
        super().__init__()
        self._hardware = hardware

    def say(self, text):
        self._hardware.say(synthetic_voice().say(text))


@contextlib.contextmanager
def playing(hardware, *, asleep=False):
    """A game of Doggone on its first turn, or else a speaker that has just booted."""
    settings, content, game = load_settings(), usual_content(), Game(hardware)
    flags = {"asleep": True} if asleep else {"game": "doggone", "names": ["Mia", "Leo"]}
    request, saves = request_of(level=Level.EASY, seed=3, **flags), NoSaves()
    with switch_on(settings) as equipment, open_live_station(content, equipment) as station:
        dialogue = open_dialogue(content, settings, request, saves, can_hear=station.can_hear)
        loop = threading.Thread(
            target=Loop(dialogue, station, saves, lambda r: game.add(r.to_json())).run
        )
        loop.start()
        try:
            yield game
        finally:
            station.close()
            loop.join()
    # Or one that is still finishing would meet a fault that the next test means for its own.
    wait_until(lambda: not {"hearing", "voice"} & {each.name for each in threading.enumerate()})
