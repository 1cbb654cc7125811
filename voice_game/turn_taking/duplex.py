"""Speaking and listening at once, timed by the samples alone."""

import itertools
import threading
from collections import deque
from dataclasses import replace
from typing import Protocol

import numpy as np

from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.core.events import (
    Audible,
    Event,
    SpeechEnded,
    TimeUp,
    Understood,
)
from voice_game.core.turn import Delivery, IntentFilter, Turn
from voice_game.hearing.echo.gate import EchoGate
from voice_game.turn_taking.floor import Floor
from voice_game.turn_taking.playback import ChunkSource, Playback, Segment

_LONGEST_HOLD_OFF = 8.0  # Seconds. A television never reaches the end of its utterance.


class ListenerProtocol(Protocol):
    """What is needed of a listener."""

    @property
    def in_utterance(self) -> bool: ...

    def listen(self, intent_filter: IntentFilter) -> None: ...

    def question_ended(self) -> None: ...

    def feed(self, samples: Samples, /) -> list[Audible]: ...


class Duplex:
    """The heart of every station that has sound: a sound card or a simulated room.

    Call `play`, then `capture`, for equal lengths of time. Blocks may be of any size, but an
    interruption takes effect only at the next one. `play` may have a thread to itself.
    """

    def __init__(
        self, listener: ListenerProtocol, renderer: ChunkSource, *, barge_in: bool
    ) -> None:
        self._listener = listener
        self._renderer = renderer
        self._gate = EchoGate(SPEAKER_RATE, barge_in=barge_in)
        self._floor = Floor()
        self._lock = threading.Lock()  # Guards the playback and the fade.
        self._playback = Playback(renderer, (), Delivery())
        self._fade: Segment | None = None
        self._played: deque[Segment] = deque()
        self._speech_unreported = False
        self._wait: float | None = None
        self._started = False

    @property
    def speaking(self) -> bool:
        """Whether the turn has more to say, even if it is being held for somebody."""
        return not self._playback.finished

    @property
    def giving_way(self) -> bool:
        """Whether the narration is being held for somebody."""
        return self.speaking and self._floor.given

    def begin(self, turn: Turn) -> None:
        """Drop the last turn, with its speech and its timer, and start this one."""
        playback = Playback(self._renderer, turn.speech, turn.delivery)
        self._floor.new_turn()
        if self._floor.given:
            playback.hold()
        with self._lock:
            self._fade = self._fade or self._playback.fade()
            self._playback = playback
        barge_in = not self._gate.between_sentences
        self._listener.listen(replace(turn.intent_filter, barge_in=barge_in))
        self._speech_unreported, self._wait, self._started = True, turn.wait, True

    def play(self, frames: int) -> Samples:
        """The next samples for the speaker."""
        if self._playback.finished and not self._fade:  # Most of the time, so it is kept cheap.
            self._played.append(quiet := Segment(np.zeros(frames, np.float32)))
            return quiet.samples
        with self._lock:
            sounds = self._take_fade(frames)
            sounds += self._playback.read(frames - sum(len(s.samples) for s in sounds))
        if missing := frames - sum(len(sound.samples) for sound in sounds):
            sounds.append(Segment(np.zeros(missing, np.float32)))
        self._played.extend(sounds)
        return np.concatenate([np.zeros(0, np.float32), *(sound.samples for sound in sounds)])

    def capture(self, samples: Samples) -> list[Event]:
        """Take the microphone's next samples, and say what has happened.

        Once an event has been answered by a new turn, a later SpeechEnded or TimeUp in the
        same list would be stale, so those two only ever come alone.
        """
        played = [self._played.popleft() for _ in range(len(self._played))]
        for words, sounds in itertools.groupby(played, lambda sound: sound.words):
            self._gate.played(np.concatenate([sound.samples for sound in sounds]), words)
        passed = self._gate.process(samples, in_utterance=self._listener.in_utterance)
        heard = self._listener.feed(passed) if len(passed) and self._started else []
        seconds = len(samples) / RATE
        self._share_floor(seconds, heard)
        if self._wait is not None and not self._speech_unreported:
            self._wait -= seconds
        return [*heard] or self._timed_events()

    def lose_sync(self) -> None:
        """Samples were lost, or a device was reopened: the echo must be found afresh."""
        self._gate.lose_sync()

    def _take_fade(self, frames: int) -> list[Segment]:
        fade, self._fade = self._fade, None
        return [Segment(fade.samples[:frames], fade.words)] if fade else []

    def _share_floor(self, seconds: float, heard: list[Audible]) -> None:
        in_utterance = self._listener.in_utterance
        if heard:
            self._floor.utterance_ended(understood=any(map(_is_command, heard)))
            if not in_utterance:
                self._gate.utterance_ended()
        self._floor.advance(
            seconds,
            talk=self._gate.talk or (in_utterance and self._gate.resting),
            loudness=self._gate.loudness,
            in_utterance=in_utterance,
            narrating=self.speaking,
        )
        with self._lock:
            self._playback.sentence_gap = round(self._gate.sentence_gap * SPEAKER_RATE)
            if self._floor.given:
                self._fade = self._playback.hold() or self._fade
            else:
                self._playback.release()

    def _timed_events(self) -> list[Event]:
        if self._speech_unreported:
            if self.speaking:
                return []
            self._speech_unreported = False
            self._gate.question_ended()
            self._listener.question_ended()
            return [SpeechEnded()]
        if self._wait is None or self._wait > 0:
            return []
        answering = self._listener.in_utterance or self._gate.talk
        if answering and self._wait > -_LONGEST_HOLD_OFF:
            return []
        self._wait = None
        return [TimeUp()]


def _is_command(event: Audible) -> bool:
    return isinstance(event, Understood)
