"""The real listener and voice, on simulated hardware with the faults of the real thing."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples, silence
from voice_game.core.events import Event
from voice_game.core.turn import Delivery, Say, Turn
from voice_game.hearing.listener import Listener
from voice_game.settings.loading import default_settings
from voice_game.simulation.parts import Parts, open_parts
from voice_game.simulation.responses import shoebox_responses
from voice_game.simulation.room import Room
from voice_game.simulation.signals import active_level, convolve, gain
from voice_game.turn_taking.duplex import Duplex, ListenerProtocol

TICK = 0.02  # Seconds: the sound card's block.


@dataclass(frozen=True)
class HardwareSpec:
    echo_db: float | None = 0.0  # How far the player is above the echo; None is headphones.
    delay: float = 0.08  # Seconds from a sample being played to its echo being captured.
    overdrive: float = 0.0  # The speaker plays tanh(overdrive * x).
    drift: float = 0.0  # Parts in a million by which the speaker's clock is slow.
    slip_every: float = math.inf  # Seconds between jumps in the delay, as on a poor radio link.
    across_room: bool = False  # The speaker is not in the microphone's box.
    rt60: float = 0.35
    snr_db: float | None = 30.0
    talk_db: float | None = None
    seed: int = 0


class Hardware:
    def __init__(self, spec: HardwareSpec, narration: Samples) -> None:
        """`narration` is a sample of the speaker at its starting volume, to set the echo by."""
        self.knob = 1.0  # The speaker's own volume control, of which the program knows nothing.
        self._setup = spec
        self._room = Room(1.5, spec.rt60, spec.snr_db, spec.talk_db, seed=spec.seed)
        responses = shoebox_responses(self._room.distance, spec.rt60, spec.seed)
        response = responses.talker if spec.across_room else responses.speaker
        level = active_level(convolve(resample(self._driven(narration), SPEAKER_RATE), response))
        loudness = 0.0 if spec.echo_db is None else gain(-spec.echo_db)
        self._response = response * np.float32(self._room.voice_level * loudness / level)
        self._resampler = soxr.ResampleStream(SPEAKER_RATE * (1 - spec.drift / 1e6), RATE, 1)
        self._on_the_way = silence(spec.delay)
        self._in_the_air = silence(0)
        self._position = self._slips = 0

    def say(self, samples: Samples) -> Samples:
        """A player makes a sound, starting now. Gives it as it will reach the microphone."""
        carried = self._room.carry(samples)
        self._mix(carried.copy())
        return carried

    def slip(self, seconds: float) -> None:
        """The echo comes this much later from now on, or earlier."""
        dropped = max(round(-seconds * RATE), 0)
        self._on_the_way = np.concatenate([silence(max(seconds, 0)), self._on_the_way[dropped:]])

    def microphone(self, played: Samples, length: int) -> Samples:
        """The next `length` samples, over which the speaker played `played`."""
        if self._position / RATE > (self._slips + 1) * self._setup.slip_every:
            self._slips += 1
            self.slip(0.013 if self._slips % 2 else -0.013)
        resampled = self._resampler.resample_chunk(self._driven(played))
        ready = np.concatenate([self._on_the_way, resampled])
        speaker, self._on_the_way = ready[:length], ready[length:]
        if speaker.any() and self._response.any():
            self._mix(convolve(speaker * np.float32(self.knob), self._response))
        block = self._room.noise(self._position, length, self._room.voice_level)
        sound, self._in_the_air = self._in_the_air[:length], self._in_the_air[length:]
        block[: len(sound)] += sound
        self._position += length
        return np.clip(block, -1, 1)

    def _driven(self, samples: Samples) -> Samples:
        drive = np.float32(self._setup.overdrive)
        return np.tanh(drive * samples) / drive if drive else samples

    def _mix(self, samples: Samples) -> None:
        shorter, longer = sorted((self._in_the_air, samples), key=len)
        longer[: len(shorter)] += shorter
        self._in_the_air = longer


class _SharedParts(Parts):
    @property
    def delivery(self) -> Delivery:
        return Delivery(volume=self.settings.volume.start)

    def listener(self) -> Listener:
        return Listener(self.content.grammar, self.recogniser)


@functools.cache
def shared_parts() -> _SharedParts:
    return _SharedParts(**vars(open_parts(default_settings())))


class Rig:
    def __init__(
        self, spec: HardwareSpec, *, barge_in: bool = True, listener: ListenerProtocol | None = None
    ) -> None:
        parts = shared_parts()
        sample = parts.renderer.chunks(Say("Start at the tiger and stop on blue."), parts.delivery)
        self.hardware = Hardware(spec, np.concatenate(list(sample)))
        self.duplex = Duplex(listener or parts.listener(), parts.renderer, barge_in=barge_in)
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
        played = self.duplex.play(ticks * round(TICK * SPEAKER_RATE))
        captured = self.hardware.microphone(played, ticks * round(TICK * RATE))
        self._ticks += ticks
        if played.any():
            self.last_sound = self.now()
        return self._capture(captured)

    def _capture(self, captured: Samples) -> list[Event]:
        return self.duplex.capture(captured)


class UncancelledRig(Rig):
    """The baseline: the same listener, given the microphone as it is."""

    def __init__(self, spec: HardwareSpec) -> None:
        super().__init__(spec)
        self._open_listener = shared_parts().listener()

    def begin(self, turn: Turn) -> None:
        super().begin(turn)
        self._open_listener.listen(turn.intent_filter)

    def _capture(self, captured: Samples) -> list[Event]:
        timed = self.duplex.capture(np.zeros_like(captured))
        return [*self._open_listener.feed(captured), *timed]
