"""Turns a real game into a script with its clips, for `play --record`."""

import contextlib
import itertools
import logging
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from voice_game.audio.files import write_wav
from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import Location, UserError, printable
from voice_game.core.events import (
    Attempt,
    Button,
    Clap,
    Event,
    Miss,
    Noise,
    Remark,
    SpeechEnded,
    Talk,
    TimeUp,
    Understood,
    is_amendment,
)
from voice_game.core.reports import GameOver, Heard, Prompt, Report, Said, Table
from voice_game.core.request import ALL_DOMINOES, Request
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Snapshot
from voice_game.settings.schema import Settings
from voice_game.simulation.timeline import describe
from voice_game.storage.format import PROFILES, encode_family, encode_game, family_to_json
from voice_game.storage.script_format import (
    FORMAT,
    MAX_MEGABYTES,
    MAX_STEPS,
    NO_INTENT,
    NO_WINNER,
    SUFFIXES,
)

# Those that shape the game. Devices, models and voices are the machine's own business.
_SETTINGS = {"players", "class_list", "computer_strength", "timing", "children_may_change"}
_LONGEST_DELAY = 60.0  # Seconds. The listener has forgotten long before.
_ROOM_FOR_A_STEP = 50_000  # Bytes.

_log = logging.getLogger(__name__)


@dataclass
class _Step:
    action: dict[str, object]
    expect: dict[str, object] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    clip: Samples | None = None


class _Place(NamedTuple):
    action: dict[str, object]
    size: int  # Of the script before it,
    steps: int  # and the steps in that.


class Recorder:
    """Each step is written once its reply is over, so a pulled plug costs only the last."""

    def __init__(self, clips: Path, header: Mapping[str, object], now: Callable[[], float]) -> None:
        self.script = clips.with_name(clips.name + SUFFIXES[0])
        self.checks_something = False
        self._clips = clips
        self._now = now
        self._last_event = now()
        self._step: _Step | None = _Step({})  # None once the speaker waits for the players.
        self._part = 1
        self._scores: object = None
        self._steps = 0
        self._stopped = False
        self.script.write_text(f"{_as_yaml(header)}steps:\n", "utf-8")
        self._size = self.script.stat().st_size
        self._command: _Place | None = None  # Of the last, which she may amend.

    def tap(self, event: Event, samples: Samples | None) -> None:
        """Call with each event before the loop handles it."""
        match event:
            case SpeechEnded():
                self._part += 1
            case TimeUp():
                self._begin(_Step({"wait": True}))
            case Button():
                self._begin(_Step({"button": True}))
            case Clap() | Noise() | Attempt() if samples is not None:
                kind = "word to learn" if isinstance(event, Attempt) else type(event).__name__
                comment = f"Heard: a {kind.lower()}"
                self._begin(_Step(self._delay(samples), {}, [comment], samples))
            case Understood() | Miss() | Remark() | Talk() if samples is not None:
                heard = Heard.of(event)
                meaning = {"intent": heard.intent or NO_INTENT, "sure": heard.sure}
                slots = {"slots": dict(heard.slots)} if heard.slots else {}
                comment = f"Heard: {describe(heard)}"
                step = _Step(self._delay(samples), meaning | slots, [comment], samples)
                (self._amend if is_amendment(event) else self._begin)(step)
                if isinstance(event, Understood) and not event.amends:
                    self._command = _Place(step.action, self._size, self._steps)
        self._last_event = self._now()

    def report(self, event: Report) -> None:
        self._last_event = self._now()
        if isinstance(event, Table):
            self._scores = event.position.get("scores")
        if self._step is None:
            return
        if isinstance(event, Said):
            self._step.comments.append(f"Speaker: {event.text}")
        elif isinstance(event, GameOver):
            self._step.expect["winner"] = list(event.winners) or NO_WINNER
        elif isinstance(event, Prompt):
            self._step.expect["state"] = event.state
            if self._scores:
                self._step.expect["score"], self._scores = self._scores, None
            self.finish_step()

    def finish_step(self) -> None:
        step, self._step = self._step, None
        if step is None or self._stopped:
            return
        with self._stopping_on_failure():
            self._write(step)

    def _delay(self, clip: Samples) -> dict[str, object]:
        """The listener judges a sound partly by how soon it follows a question or another sound."""
        seconds = self._now() - self._last_event - len(clip) / RATE
        return {"delay": round(min(max(seconds, 0), _LONGEST_DELAY), 2)}

    def _begin(self, step: _Step) -> None:
        if self._step is not None and "wait" not in step.action:
            step.action["interrupt"] = {"part": self._part}
        self.finish_step()
        self._step, self._part = step, 1

    def _amend(self, step: _Step) -> None:
        """Its clip has both halves, so it takes the place of the first, and of any step since."""
        if self._command is None or self._stopped:
            return
        with self._stopping_on_failure():
            os.truncate(self.script, self._command.size)
            for number in range(self._command.steps, self._steps):
                self._clip(number).unlink(missing_ok=True)
        step.action, self._size, self._steps = self._command
        self._step, self._part = step, 1

    def _clip(self, number: int) -> Path:
        return self._clips / f"{number:04}.wav"

    @contextlib.contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UserError) as error:
            self._stopped = True
            _log.warning("The recording has stopped, and the game goes on: %s", error)

    def _write(self, step: _Step) -> None:
        size = self._size + _ROOM_FOR_A_STEP
        if self._steps == MAX_STEPS or size > MAX_MEGABYTES * 2**20:
            raise UserError("it is as long as a script may be.", "Record again for more.")
        keys = step.action | ({"expect": step.expect} if step.expect else {})
        if step.clip is not None:
            clip = self._clip(self._steps)
            write_wav(clip, step.clip)
            keys = {"recording": f"{self._clips.name}/{clip.name}"} | keys
        comments = "".join(f"  # {printable(' '.join(c.split()))}\n" for c in step.comments)
        with self.script.open("a", encoding="utf-8") as script:
            script.write((_as_yaml([keys]) if keys else "") + comments)
        self._size, self._steps = self.script.stat().st_size, self._steps + 1
        self.checks_something |= bool(step.expect)


@contextlib.contextmanager
def recording(
    folder: Path,
    content: Content,
    settings: Settings,
    request: Request,
    snapshot: Snapshot,
    now: Callable[[], float] = time.monotonic,
) -> Iterator[Recorder]:
    """Writes game-1.voice.yaml and its clips in game-1, or the first number that is free."""
    try:
        clips = _new_clips_folder(folder)
        header = _header(request, settings)
        if snapshot != Snapshot():
            (clips / "save.json").write_bytes(encode_game(snapshot, content))
            (clips / PROFILES).write_bytes(encode_family(family_to_json(snapshot.family)))
            header["saves"] = f"{clips.name}/save.json"
        if settings.set:
            shutil.copyfile(settings.set, clips / "set.yaml")
            header["settings"]["set"] = f"{clips.name}/set.yaml"
        recorder = Recorder(clips, header, now)
    except OSError as error:
        raise Location(folder).error(
            f"cannot record here ({error.strerror}).", "Name another."
        ) from None
    try:
        yield recorder
    finally:
        recorder.finish_step()
        if recorder.checks_something:
            print(f"The game is recorded in {recorder.script}.", file=sys.stderr)
        else:
            recorder.script.unlink(missing_ok=True)
            shutil.rmtree(clips, ignore_errors=True)


def _new_clips_folder(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(1)
    while True:
        clips = folder / f"game-{next(numbers)}"
        with contextlib.suppress(FileExistsError):
            if not clips.with_name(clips.name + SUFFIXES[0]).exists():
                clips.mkdir(mode=0o700)  # They are children's voices.
                return clips


def _header(request: Request, settings: Settings) -> dict[str, Any]:
    race = {"race": True, "turns": False}
    header = {
        "format": FORMAT,
        "game": request.game,
        "players": list(request.players) or None,
        "computers": request.computers,
        "level": request.level and request.level.value,
        "all_dominoes": ALL_DOMINOES in request.options or None,
        "race": next((race[option] for option in request.options if option in race), None),
        "seed": request.seed,
        "resume": request.resume or None,
        "asleep": request.asleep or None,
        "replay": True,
        "settings": settings.model_dump(mode="json", include=_SETTINGS, exclude_none=True)
        | {"voice": {"speed": settings.voice.speed}},
    }
    return {key: value for key, value in header.items() if value is not None}


def _as_yaml(data: object) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None)
