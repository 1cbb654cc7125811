"""Plays and records on the devices that play would use, opened in the same way."""

import contextlib
import time
from collections.abc import Callable, Iterator

import numpy as np

from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.core.errors import UserError
from voice_game.devices.sound_card import SoundCard
from voice_game.settings.schema import Settings

_POLL = 0.02  # Seconds.
_PATIENCE = 10.0
_NOTHING: Samples = np.zeros(0, np.float32)


class Intercom:
    idle = False

    def __init__(self, settings: Settings) -> None:
        self._to_play = _NOTHING
        self._to_record = 0
        self._recorded: list[Samples] = []
        self._recording = False
        audio = settings.audio
        self.card = SoundCard(
            self,
            post=lambda _: None,
            heartbeat=lambda: None,
            microphone=audio.microphone,
            speaker=audio.speaker,
            lead_in=audio.lead_in,
        )

    def exchange(self, sound: Samples, *, listen_for: float = 0.0) -> Samples:
        """Play the sound, and give what the microphone got from the moment that it began."""
        seconds = len(sound) / SPEAKER_RATE + listen_for
        self._recorded, self._recording = [], False
        self._to_record = round(seconds * RATE) if listen_for else 0
        self._to_play = sound
        _wait_until(lambda: not len(self._to_play) and self._to_record <= 0, seconds)
        return np.concatenate([_NOTHING, *self._recorded])

    @property
    def speaking(self) -> bool:
        return bool(len(self._to_play))

    def play(self, frames: int) -> Samples:
        block = _NOTHING
        if self.speaking:
            block, self._to_play = self._to_play[:frames], self._to_play[frames:]
            self._recording = True
        return np.pad(block, (0, frames - len(block)))

    def deliver(self, samples: Samples, after_gap: bool) -> None:
        if self._recording and self._to_record > 0:
            self._recorded.append(samples)
            self._to_record -= len(samples)


@contextlib.contextmanager
def open_intercom(settings: Settings) -> Iterator[Intercom]:
    intercom = Intercom(settings)
    intercom.card.start()
    with contextlib.closing(intercom.card):
        yield intercom


def _wait_until(done: Callable[[], bool], expected: float) -> None:
    deadline = time.monotonic() + expected + _PATIENCE
    while not done():
        if time.monotonic() > deadline:
            raise UserError("the sound stopped during the test.", "Check the cables and the power.")
        time.sleep(_POLL)
