"""Times a program from outside, by recording both sides of its sound card."""

import contextlib
import functools
import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import Capture, VirtualSoundCard
from voice_game.core.turn import Cue
from voice_game.simulation.voices import synthetic_voice
from voice_game.speaking.cues import cue_samples

_AUDIBLE = 0.005
_SAME_SOUND = 0.8
_CUE_START = RATE // 20  # Samples by which a cue is known,
_CUE_SLACK = RATE // 50  # and by which it may begin before it is audible.
_REPLY_WAIT = 3.0  # Seconds, like the next.
_ENOUGH = 0.4
_POLL = 0.05
_BREATH = 0.7  # From noticing a reply to making the next call.

_CALLS_IN_A_RACE = (  # None of them ends the card, even if another is misheard.
    "found it, deer",
    "go back",
    "what's the score",
    "who's with the owl",
    "louder",
    "quieter",
)
_RACERS = ("man", "slt", "rms")


@dataclass(frozen=True)
class TimedReply:
    stopped: float  # Seconds from the first sound of the call to the last of the narration.
    replied: float  # From the last sound of the call to the first word after it; may be infinite.


@dataclass(frozen=True)
class Stopwatch:
    card: VirtualSoundCard
    room: Capture
    speaker: Capture

    def exchange(self, text: str, voice: str, understood: Callable[[float], bool]) -> TimedReply:
        """The card must have no echo, so that the room holds nothing but the call.

        Narration that goes on is no reply, so `understood` says if any command came since a time.
        """
        samples, began = synthetic_voice(voice).say(text), time.monotonic()
        self.card.say(samples)
        time.sleep(2 * _POLL)
        call = self.room.sounds(began, _AUDIBLE)
        first, last = call[0], call[-1]
        narration = [at for at in self.speaker.sounds(first, _AUDIBLE) if at <= last]
        stopped = max(narration, default=first)
        word = self._first_word(last)
        answered = stopped < last - _POLL and understood(began)
        return TimedReply(stopped - first, word - last if answered else math.inf)

    def forget(self) -> None:
        """So that going through a long recording does not take the program's CPU."""
        self.room.forget()
        self.speaker.forget()

    def _first_word(self, since: float) -> float:
        while time.monotonic() < since + _REPLY_WAIT:
            time.sleep(_POLL)
            samples = self.speaker.samples(since)
            if (word := first_word(samples)) is not None:
                sounds = np.flatnonzero(np.abs(samples) > _AUDIBLE)
                return self.speaker.sounds(since, _AUDIBLE)[0] + (word - int(sounds[0])) / RATE
        return math.inf


@contextlib.contextmanager
def open_stopwatch() -> Iterator[Stopwatch]:
    with VirtualSoundCard() as card, card.recording("room") as room, card.recording() as speaker:
        yield Stopwatch(card, room, speaker)


def time_a_race(stopwatch: Stopwatch, game: LivePlay, quick: bool) -> list[TimedReply]:
    """Each call follows the last reply so soon that most land on its narration."""
    exchanges = []
    for voice, text in itertools.product(_RACERS[:1] if quick else _RACERS, _CALLS_IN_A_RACE):
        exchanges.append(stopwatch.exchange(text, voice, functools.partial(replied_in_words, game)))
        time.sleep(_BREATH)
    return exchanges


def replied_in_words(game: LivePlay, since: float) -> bool:
    """Whether a command was heard, and no sound but a cue came between it and the first word."""
    events = [event for event in game.events.copy() if event["at"] > since]
    reply = itertools.dropwhile(lambda event: not event.get("intent"), events)
    sounds = (e for e in reply if e["event"] in ("say", "sound"))
    first = next((e for e in sounds if not e.get("name", "").startswith("cue.")), None)
    return first is not None and first["event"] == "say"


def percentile(seconds: Sequence[float], rank: int) -> float:
    """One of the times themselves, since some may be infinite."""
    return float(np.percentile(seconds, rank, method="inverted_cdf")) if seconds else math.inf


def first_word(samples: Samples) -> int | None:
    """Where the first sound that is not a cue begins, once there is enough of it to tell."""
    place = 0
    while (sounds := np.flatnonzero(np.abs(samples[place:]) > _AUDIBLE)).size:
        place += int(sounds[0])
        if len(samples) - place < _ENOUGH * RATE:
            break
        start = samples[max(place - _CUE_SLACK, 0) : place + _CUE_START + _CUE_SLACK]
        cue = max(_cues(), key=lambda cue: _likeness(start, cue[:_CUE_START]))
        if _likeness(start, cue[:_CUE_START]) < _SAME_SOUND:
            return place
        place += len(cue)
    return None


@functools.cache
def _cues() -> list[Samples]:
    return [resample(cue_samples(cue), SPEAKER_RATE) for cue in Cue]


def _likeness(samples: Samples, pattern: Samples) -> float:
    energy = np.convolve(samples**2, np.ones(len(pattern)), "valid") * (pattern @ pattern)
    return float(np.max(np.correlate(samples, pattern) / np.sqrt(energy + 1e-12)))
