"""The way from the speaker to the microphone: finds the echo, follows it and subtracts it."""

from typing import NamedTuple

import numpy as np

from voice_game.audio.resampling import PromptResampler
from voice_game.audio.ring_buffer import RingBuffer
from voice_game.audio.samples import FRAME, RATE, Samples
from voice_game.hearing.echo.alignment import EchoClock, locate
from voice_game.hearing.echo.canceller import PARTITIONS, Canceller, cancel_afresh

LONGEST_DELAY = 60 * FRAME

_RINGING = 30 * FRAME  # How long a room goes on sounding.
_HEAD_START = FRAME // 2  # The strongest part of an echo need not be its first.
_EAGER_FRAMES = 300  # After learning from this many, it saves work by learning from
_LEARN_EVERY = 3  # one in so many.
_HEADWAY = 0.88  # A voice that is no echo comes out of a new canceller a little louder.
_SOME_HEADWAY = 0.95  # Enough for an echo under a much louder voice.
_SAME_PLACE = 32  # Samples. Early reflections take turns at being the strongest.
_STEADY_DB = 2.5
_SILENCE = 1e-9
_FAINT = 1e-3  # A played sample under this, -60 dB, is dither or hiss and leaves no echo.


class Cancelled(NamedTuple):
    rest: Samples  # The microphone's frame, less the echo.
    echo: Samples
    played: Samples  # The frame that caused the echo, after the one before it.
    missed: Samples  # The power of echo that the canceller thinks it may have left, by bin.


class _Match(NamedTuple):
    place: int  # In the played sound.
    left: Samples  # The power that a new canceller leaves in each frame.


class EchoPath:
    """Frames are numbered by the microphone, from the first that it gave."""

    def __init__(self, played_rate: int) -> None:
        self.found = False
        self.jumps = 0  # Times that it was found again at another delay.
        self._resampler = PromptResampler(played_rate, RATE)
        self._heard, self._played, self._words = RingBuffer(), RingBuffer(), RingBuffer()
        self._canceller, self._clock = Canceller(), EchoClock()
        self._last_sound = -LONGEST_DELAY - _RINGING
        self._next_frame = -1
        self._lessons = 0

    def play(self, samples: Samples, words: bool) -> None:
        resampled = self._resampler.resample(samples)
        self._played.add(resampled)
        self._words.add(np.full(len(resampled), words, np.float32))
        if np.abs(resampled).max(initial=0) > _FAINT:
            self._last_sound = self._played.end

    def hear(self, samples: Samples) -> None:
        if not np.isfinite(samples).all():  # One would spoil the canceller for good.
            samples = np.nan_to_num(samples, nan=0, posinf=0, neginf=0)
        self._heard.add(samples)

    @property
    def frames(self) -> int:
        return self._heard.end // FRAME

    @property
    def delay(self) -> float:
        """Seconds from a sample being played to its echo being heard."""
        return min(max(self._played.end - self._place(self.frames), 0), LONGEST_DELAY) / RATE

    @property
    def out_of_step(self) -> bool:
        """Whether one stream has run on so far without the other that the echo is lost."""
        return not -FRAME <= self._played.end - self._place(self.frames) <= LONGEST_DELAY + _RINGING

    def heard(self, first: int, end: int) -> Samples:
        return self._heard.read(first * FRAME, end * FRAME)

    def echoing(self, frame: int) -> bool:
        """Whether this frame or a later one may hold an echo of what has been played."""
        return self._place(frame) < self._last_sound + (_RINGING if self.found else LONGEST_DELAY)

    def has_words(self, frame: int) -> bool:
        place = self._place(frame)
        return bool(self._words.read(place - FRAME, place + FRAME).any())

    def is_unheard(self, first: int, end: int) -> bool:
        """Whether the speaker played for most of these frames and the microphone never stirred."""
        played = self._played.read(self._place(first), self._place(end))
        steady = (10 * np.log10(_powers(self.heard(first, end)))).std() < _STEADY_DB
        return bool(steady and np.count_nonzero(np.abs(played) > _FAINT) > len(played) / 2)

    def is_blank(self, frame: int) -> bool:
        """Whether there is no echo to follow, and the microphone gave nothing at all."""
        return not (self.found or self.heard(frame - 1, frame + 1).any())

    def cancel(self, frame: int) -> Cancelled:
        heard = self.heard(frame, frame + 1)
        if not self.found:
            played = self._played.read(self._place(frame - 1), self._place(frame + 1))
            return Cancelled(heard, np.zeros_like(heard), played, np.zeros(FRAME + 1, np.float32))
        played, rest = self._subtract(frame)
        echo = heard - rest
        if self._lessons < _EAGER_FRAMES or frame % _LEARN_EVERY == 0:
            self._canceller.learn(rest)
            self._clock.follow(frame * FRAME, echo, rest)
            self._lessons += 1
        return Cancelled(rest, echo, played, self._canceller.missed)

    def explains(self, first: int, rest: Samples) -> bool:
        """Whether starting afresh would cancel more than `rest`, what was left from this frame."""
        heard = self.heard(first, first + len(rest) // FRAME)
        match = self._match(first, heard)
        return match is not None and bool(match.left.sum() < _HEADWAY * _powers(rest).sum())

    def find(self, first: int, end: int) -> bool:
        """Look for the echo in these frames, and if it is there, learn it from them."""
        heard = self.heard(first, end)
        match = self._match(first, heard)
        # Every frame has an equal say, or a loud voice would hide what is gained in its pauses.
        if match is None or np.log(match.left / _powers(heard)).mean() > np.log(_SOME_HEADWAY):
            return False
        place = match.place
        if not self.found:
            self._clock.set(first * FRAME, place)
            self._clock.doubt()
        elif abs(place - self._clock.place(first * FRAME)) > _SAME_PLACE:
            self._clock.set(first * FRAME, place)
            self.jumps += 1
        self.found, self._lessons = True, 0
        self._canceller.doubt(heard, self._played.read(place, place + len(heard)))
        self._next_frame = -1
        for frame in range(first, end):
            self.cancel(frame)
        return True

    def forget(self) -> None:
        self.found, self._canceller = False, Canceller()

    def _match(self, first: int, sound: Samples) -> _Match | None:
        """A player whose voice is like the narrator's may match it, but cannot be cancelled."""
        start = self._unmoved(first) - LONGEST_DELAY
        lag = locate(sound, self._played.read(start, self._unmoved(first + 2) + len(sound)))
        if lag is None:
            return None
        place = start + lag + _HEAD_START
        played = self._played.read(place - (PARTITIONS + 1) * FRAME, place + len(sound))
        return _Match(place, _powers(cancel_afresh(sound, played)))

    def _subtract(self, frame: int) -> tuple[Samples, Samples]:
        if frame != self._next_frame:
            before = (frame - PARTITIONS - 1) * FRAME
            self._canceller.cue(self._clock.read(self._played, before, (PARTITIONS + 1) * FRAME))
        self._next_frame = frame + 1
        played = self._clock.read(self._played, (frame - 1) * FRAME, 2 * FRAME)
        return played, self._canceller.cancel(self.heard(frame, frame + 1), played)

    def _place(self, frame: int) -> int:
        return round(self._clock.place(frame * FRAME)) if self.found else self._unmoved(frame)

    def _unmoved(self, frame: int) -> int:
        """What was being played as this frame was heard, give or take a sound card's block."""
        return frame * FRAME + self._played.end - self._heard.end


def _powers(sound: Samples) -> Samples:
    """Of each frame, with the bass turned down."""
    powers: Samples = np.diff(sound.reshape(-1, FRAME)).var(axis=1) + _SILENCE
    return powers
