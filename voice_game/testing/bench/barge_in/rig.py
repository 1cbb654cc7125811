"""The real Duplex, listener and voice, on simulated hardware and a clock that counts samples."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voice_game import speaking
from voice_game.core.events import Event
from voice_game.core.turn import Delivery, Say, Turn
from voice_game.devices.audio_files import RATE, Samples
from voice_game.hearing.listener import Listener
from voice_game.hearing.recognisers import Recogniser, open_recogniser
from voice_game.runtime.assembly import Content, load_content
from voice_game.runtime.duplex import Duplex, Ear
from voice_game.runtime.models.choice import find_vosk_model
from voice_game.runtime.settings import Settings, default_settings
from voice_game.runtime.speech import open_renderer
from voice_game.speaking.renderer import Renderer
from voice_game.testing.bench.barge_in.hardware import Hardware, Setup

TICK = 0.02  # Seconds: the sound card's block.


@dataclass(frozen=True)
class Parts:
    settings: Settings
    content: Content
    recogniser: Recogniser
    renderer: Renderer

    @property
    def delivery(self) -> Delivery:
        return Delivery(volume=self.settings.volume.start)

    def listener(self) -> Listener:
        return Listener(self.content.grammar, self.recogniser)


@functools.cache
def shared_parts() -> Parts:
    settings = default_settings()
    recogniser = open_recogniser(find_vosk_model(settings, download=False))
    return Parts(settings, load_content(settings), recogniser, open_renderer(settings))


class Rig:
    def __init__(self, setup: Setup, *, barge_in: bool = True, ear: Ear | None = None) -> None:
        parts = shared_parts()
        sample = parts.renderer.chunks(Say("Start at the tiger and stop on blue."), parts.delivery)
        self.hardware = Hardware(setup, np.concatenate(list(sample)))
        self.duplex = Duplex(ear or parts.listener(), parts.renderer, barge_in=barge_in)
        self.last_sound = -np.inf  # When the speaker was last given anything but silence.
        self._ticks = 0

    def begin(self, turn: Turn) -> None:
        self.duplex.begin(turn)

    def now(self) -> float:
        return self._ticks * TICK

    def next_event(self) -> Event:
        return next(self.run(np.inf))

    def run(self, seconds: float) -> Iterator[Event]:
        end = self.now() + seconds
        while self.now() < end - TICK / 2:
            yield from self.step()

    def step(self, ticks: int = 1) -> list[Event]:
        played = self.duplex.play(ticks * round(TICK * speaking.RATE))
        captured = self.hardware.microphone(played, ticks * round(TICK * RATE))
        self._ticks += ticks
        if played.any():
            self.last_sound = self.now()
        return self._capture(captured)

    def _capture(self, captured: Samples) -> list[Event]:
        return self.duplex.capture(captured)


class UncancelledRig(Rig):
    """The baseline: the same listener, given the microphone as it is."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._open_ear = shared_parts().listener()

    def begin(self, turn: Turn) -> None:
        super().begin(turn)
        self._open_ear.listen(turn.listening)

    def _capture(self, captured: Samples) -> list[Event]:
        timed = self.duplex.capture(np.zeros_like(captured))
        return [*self._open_ear.feed(captured), *timed]
