"""The thread that owns the recogniser: microphone blocks in, numbered events out."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import UserError
from voice_game.core.events import Event, Recovered
from voice_game.core.turn import Turn
from voice_game.devices.sound_card import SoundCard
from voice_game.frontends.live.voice_thread import VoiceThread
from voice_game.turn_taking.duplex import Duplex, ListenerProtocol

_MOST_BLOCKS = 200  # Four seconds. The echo of anything older could no longer be taken out.
_TICK = 0.2  # Seconds between passes while nobody is talking. No word and its pause are so short.
_IDLE_TICK = 1.0
_IDLE_AFTER = 3.0
_ANSWER_WAIT = 2.0
_MOST_FAILURES = 5  # In a minute, before the program gives up and is restarted.
_FIX = "Run: voice-game doctor"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stamped:
    event: Event
    turn: int | None = None  # The number of the turn that it belongs to, if to any.


class HearingThread:
    """Runs a Duplex between the sound card's callbacks and the main thread."""

    def __init__(self, post: Callable[[Stamped | Exception], None], *, barge_in: bool) -> None:
        self._post = post
        self._barge_in = barge_in
        self._duplex: Duplex | None = None
        self._blocks: deque[tuple[Samples, bool]] = deque(maxlen=_MOST_BLOCKS)
        self._asked: tuple[int, Turn] | None = None
        self._begun: tuple[int, Turn] | None = None
        self._work, self._answered = threading.Event(), threading.Event()
        self._closing = False
        self.last_pass = self._last_busy = time.monotonic()
        self.idle = self._alert = False

    def start(
        self, new_listener: Callable[[], ListenerProtocol], voice: VoiceThread, card: SoundCard
    ) -> None:
        self._new_listener, self._voice, self._card = new_listener, voice, card
        self.last_pass = time.monotonic()
        threading.Thread(target=self._survive, name="hearing", daemon=True).start()

    @property
    def speaking(self) -> bool:
        return self._duplex is not None and self._duplex.speaking

    @property
    def is_calm(self) -> bool:
        """Whether nobody is talking, so that a moment's delay would go unheard."""
        return not self._alert

    def play(self, frames: int) -> Samples:
        return self._duplex.play(frames) if self._duplex else np.zeros(frames, np.float32)

    def deliver(self, samples: Samples, after_gap: bool) -> None:
        if self._duplex:
            self._blocks.append((samples, after_gap))
            if self._alert or self.idle:  # Otherwise the next tick is soon enough, and cheaper.
                self._work.set()

    def begin(self, number: int, turn: Turn) -> None:
        self._asked = (number, turn)
        self._work.set()

    def answered(self) -> None:
        """The main thread has dealt with every event, by a new turn or by none."""
        self._answered.set()

    def close(self) -> None:
        self._closing = True
        self._work.set()
        self._answered.set()

    def _survive(self) -> None:
        failures: deque[float] = deque(maxlen=_MOST_FAILURES)
        while not self._closing:
            try:
                self._listen()
            except BaseException as error:  # Whatever ended the thread would leave the game deaf.
                _log.exception("The recogniser failed, and is being restarted")
                failures.append(time.monotonic())
                if len(failures) == _MOST_FAILURES and failures[-1] - failures[0] < 60:
                    self._post(_keeps_failing(error))
                    return
                self._post(Stamped(Recovered()))

    def _listen(self) -> None:
        listener = self._new_listener()
        duplex = Duplex(listener, self._voice, barge_in=self._barge_in)
        self._blocks.clear()
        self._duplex, self._begun = duplex, None
        while not self._closing:
            self._work.clear()
            self._begin_asked_turn(duplex)
            events = duplex.capture(self._take_samples(duplex))
            self._alert = duplex.speaking or listener.in_utterance
            self._note_idleness(duplex, listener)
            if events and self._begun:
                # Listening pauses for the answer, so that what follows meets the right grammar.
                self._answered.clear()
                for event in events:
                    self._post(Stamped(event, self._begun[0]))
                self._answered.wait(_ANSWER_WAIT)
            else:
                self._work.wait(_IDLE_TICK if self.idle else _TICK)

    def _begin_asked_turn(self, duplex: Duplex) -> None:
        asked = self._asked
        if asked is not None and asked is not self._begun:
            self._begun = asked
            self._voice.cancel()
            duplex.begin(asked[1])

    def _note_idleness(self, duplex: Duplex, listener: ListenerProtocol) -> None:
        """Only speech ends it, and it never begins in mid-utterance: the change loses samples."""
        waits_for_ever = self._begun is not None and self._begun[1].wait is None
        if duplex.speaking or not (self.idle or (waits_for_ever and not listener.in_utterance)):
            self._last_busy, self.idle = self.last_pass, False
            self._card.rouse()
        elif self.last_pass - self._last_busy > _IDLE_AFTER:
            self.idle = True

    def _take_samples(self, duplex: Duplex) -> Samples:
        """Everything that is waiting, so that a slow machine catches up in one stride."""
        before, self.last_pass = self.last_pass, time.monotonic()
        blocks = [self._blocks.popleft() for _ in range(len(self._blocks))]
        if not blocks:
            seconds = self.last_pass - before if self._card.deaf else 0
            return np.zeros(round(seconds * RATE), np.float32)
        if len(blocks) == _MOST_BLOCKS:
            _log.warning("Some sound was lost, because the recogniser fell behind")
        if len(blocks) == _MOST_BLOCKS or any(after_gap for _, after_gap in blocks):
            duplex.lose_sync()
        return np.concatenate([samples for samples, _ in blocks])


def _keeps_failing(error: BaseException) -> UserError:
    if isinstance(error, UserError):
        return UserError(f"the recogniser keeps failing: {error.problem}", error.fix)
    return UserError(f"the recogniser keeps failing ({error}).", _FIX)
