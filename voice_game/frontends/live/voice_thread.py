"""The thread that owns the voice, so that a first sentence plays while the rest are rendered."""

import itertools
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from voice_game.audio.samples import Samples
from voice_game.core.errors import UserError
from voice_game.core.turn import Delivery, Part, Say
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.text import sentences

_ATTEMPTS = 3
_NOT_READY: Samples = np.zeros(0, np.float32)

_log = logging.getLogger(__name__)


@dataclass
class _Job:
    part: Part
    delivery: Delivery
    turn: int
    keep: bool  # False when it is rendered only to fill the cache.
    chunks: deque[Samples] = field(default_factory=deque)
    rendered: int = 0
    done: bool = False

    def __iter__(self) -> Iterator[Samples]:
        while not self.done or self.chunks:
            yield self.chunks.popleft() if self.chunks else _NOT_READY


class VoiceThread:
    """A source of chunks that never keeps an audio callback waiting."""

    def __init__(self, renderer: Renderer, fail: Callable[[Exception], None]) -> None:
        self.renderer = renderer  # Any thread may replace it.
        self._fail = fail
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._turn = 0
        threading.Thread(target=self._work, name="voice", daemon=True).start()

    def chunks(self, part: Part, delivery: Delivery) -> Iterator[Samples]:
        job = _Job(part, delivery, self._turn, keep=True)
        self._jobs.put(job)
        return iter(job)

    def warm(self, words: Say, delivery: Delivery) -> None:
        """Its first sentence, which gives the voice time for the rest."""
        for first in sentences(words.text)[:1]:
            self._jobs.put(_Job(replace(words, text=first), delivery, self._turn, keep=False))

    def cancel(self) -> None:
        """Drop whatever has been asked for and not yet rendered."""
        self._turn += 1

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            self._attempt(job)
            job.done = True

    def _attempt(self, job: _Job) -> None:
        for _ in range(_ATTEMPTS):
            try:
                self._render(job)
            except UserError as error:  # The voice has given up, and says why.
                self._fail(error)
            except BaseException:  # Whatever ended the thread would leave the game mute.
                _log.exception("The voice failed on %s", job.part)
                continue
            return

    def _render(self, job: _Job) -> None:
        if job.turn != self._turn:
            return
        chunks = self.renderer.chunks(job.part, job.delivery)
        for chunk in itertools.islice(chunks, job.rendered, None):
            job.rendered += 1
            if job.keep:
                job.chunks.append(chunk)
            if job.turn != self._turn:
                return
