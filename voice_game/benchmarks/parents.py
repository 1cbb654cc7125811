"""What the parents' page costs a game: memory, and the time that a child waits for a reply.

The unmodified `voice-game play` is in a Cadomino race on a virtual sound card, with a class of 40
and eight weeks of progress for each. It runs with the page off, on, on and off, and is given the
calls that `bench latency` makes in a race each time. While the page is on, a phone asks for
something five times a second, far more often than a person would: the game, each other page, a name
to hear, the microphone's level, and a change of settings.

Memory is the peak resident size, with that of its helpers. With the page on it is read after the
phone has also run the doctor, changed the set, added a sound, and downloaded and restored a backup.

Some calls take twice as long as others, so each is compared with the same call with the page off.
The limit for the median difference is one block of sound, 0.02 seconds, which is the finest step
in which a reply can come.
"""

import contextlib
import datetime
import functools
import itertools
import math
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import requests

from voice_game.appliance.network import require_page_extra
from voice_game.audio.files import wav_bytes
from voice_game.audio.samples import RATE
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.latency.programs import race_in_play
from voice_game.benchmarks.latency.stopwatch import (
    TimedReply,
    open_stopwatch,
    percentile,
    time_a_race,
)
from voice_game.benchmarks.rigs.page import LOOPBACK, free_port, is_served
from voice_game.benchmarks.rigs.usage import helpers_megabytes, usage_of
from voice_game.core.errors import UserError
from voice_game.core.players import new_id
from voice_game.settings.schema import MAX_CLASS
from voice_game.simulation.voices import synthetic_voice
from voice_game.storage.phones import Phones
from voice_game.storage.progress import DAYS_KEPT, Day, ProgressFile

_CLASS = ("Mia", "Leo", *(f"Pupil {number}" for number in range(MAX_CLASS - 2)))
_BETWEEN_REQUESTS = 0.2  # Seconds, like the next.
_ONE_BLOCK = 0.02


class _Run(NamedTuple):
    replies: list[TimedReply]
    megabytes: float


def run(quick: bool) -> list[Figure]:
    require_page_extra()
    order = (False, True) if quick else (False, True, True, False)
    runs = [(is_on, _play(is_on, quick)) for is_on in order]
    on, off = ([each for is_on, each in runs if is_on is side] for side in (True, False))
    ours, usual = ([r.replied for each in side for r in each.replies] for side in (on, off))
    large, small = (statistics.mean(each.megabytes for each in side) for side in (on, off))
    added = [mine - other for mine, other in zip(ours, usual, strict=True)]
    delay = statistics.median(filter(math.isfinite, added))
    return [
        Figure("Memory that it adds", large - small, "MB", at_most=30),
        Figure("Added to a reply, median", delay, "s", at_most=_ONE_BLOCK),
        *(
            Figure(name, percentile(ours, rank), "s", baseline=percentile(usual, rank))
            for name, rank in (("Reply, median", 50), ("Reply, 95th percentile", 95))
        ),
        Figure(
            f"Of {len(ours)} calls, unanswered",
            ours.count(math.inf),
            baseline=usual.count(math.inf),
        ),
    ]


def _play(is_on: bool, quick: bool) -> _Run:
    port = free_port()
    settings = f"class_list: {', '.join(_CLASS)}\nparents_page: {{enabled: {is_on}, port: {port}}}"
    with tempfile.TemporaryDirectory() as folder, open_stopwatch() as stopwatch:
        _fill_progress(state := Path(folder))
        with race_in_play(stopwatch.card, settings, state) as game:
            phone = _Phone(port, state) if is_on else None
            with phone.browsing() if phone else contextlib.nullcontext():
                replies = time_a_race(stopwatch, game, quick)
            if phone:
                phone.do_the_heavy_jobs()
            pid = game.process.pid
            return _Run(replies, usage_of(pid).peak_megabytes + helpers_megabytes(pid))


def _fill_progress(state: Path) -> None:
    dates = (datetime.date.today() - datetime.timedelta(ago) for ago in range(DAYS_KEPT))
    days = dict.fromkeys(dates, Day(900, 2, 40, 5, 3))
    ProgressFile(state).add({new_id(name): days for name in _CLASS})


class _Phone:
    def __init__(self, port: int, state: Path) -> None:
        if not is_served(port):
            raise UserError("the speaker did not serve its page.", "Run: voice-game doctor")
        self._address, self._session = f"http://{LOOPBACK}:{port}", requests.Session()
        self._session.trust_env = False
        self._get("/pair")
        self._post("/pair", code=Phones(state).new_code())

    @contextlib.contextmanager
    def browsing(self) -> Iterator[None]:
        enough = threading.Event()

        def browse() -> None:
            for job in itertools.takewhile(lambda _: not enough.is_set(), self._jobs()):
                job()
                time.sleep(_BETWEEN_REQUESTS)

        with ThreadPoolExecutor(1) as thread:
            browsing = thread.submit(browse)
            try:
                yield
            finally:
                enough.set()
        browsing.result()

    def do_the_heavy_jobs(self) -> None:
        self._post("/doctor")
        self._post("/pieces", dogs="beagle\ncollie\nboxer\nterrier")
        bark = wav_bytes(synthetic_voice().say("woof, woof, " * 10), RATE)
        self._post("/sounds", {"sound": bark}, piece="beagle")
        self._post("/restore", {"backup": self._post("/backup")})

    def _jobs(self) -> Iterator[Callable[[], object]]:
        child = f"/children/{new_id(_CLASS[0])}"
        pages = ("/", child, f"{child}/progress", "/settings", "/pieces", "/care", "/name.wav")
        for minutes in itertools.cycle(("100", "200")):
            for page in itertools.chain(*((each, "/game/now") for each in pages)):
                yield functools.partial(self._get, page)
            yield functools.partial(self._post, "/microphone")
            yield functools.partial(self._post, "/settings", play_time=minutes)

    def _get(self, path: str) -> None:
        self._note(self._session.get(self._address + path))

    def _post(self, path: str, files: dict[str, bytes] | None = None, **fields: str) -> bytes:
        data = {"token": self._token, **fields}
        return self._note(self._session.post(self._address + path, data, files=files))

    def _note(self, response: requests.Response) -> bytes:
        response.raise_for_status()
        if token := re.search(rb'name="token" value="(\w+)"', response.content):
            self._token = token[1].decode()
        return bytes(response.content)
