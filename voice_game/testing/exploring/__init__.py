"""`voice-game test --explore`: children play by ear, and a fault is shrunk to a short script."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import yaml

from voice_game.core.errors import UserError, printable, quoted
from voice_game.settings.validation import suggest
from voice_game.simulation.parts import shared_content
from voice_game.simulation.timeline import clock
from voice_game.simulation.voices import usable_voices
from voice_game.testing.cases import Case
from voice_game.testing.checking import checked_cases, checked_voices
from voice_game.testing.exploring.children import Data, steps_of, top_of
from voice_game.testing.exploring.watching import Play, play
from voice_game.testing.loading import settings_for_tests
from voice_game.testing.pool import spread, usual_workers
from voice_game.testing.reports import text
from voice_game.testing.reports.files import Reports
from voice_game.testing.schema import named_room
from voice_game.testing.suite import run_and_keep

_ROOMS = ("quiet", "echo")
_SHRINKING_SECONDS = 120  # In a room full of talk, one replay may take half a minute.


@dataclass(frozen=True)
class _Finding:
    label: str
    seconds: float
    fault: str | None = None
    account: str = ""


def explore_games(
    seeds: Sequence[int],
    game: str | None,
    voices: Sequence[str],
    rooms: Sequence[str],
    reports: Reports,
    workers: int | None,
) -> bool:
    """Whether no child met a fault."""
    content = shared_content(settings_for_tests({}))
    if game and game not in content.menu:
        raise UserError(f"there is no game {quoted(game)}.", suggest(game, content.menu))
    voices = checked_voices(voices) or usable_voices()
    rooms = [named_room(room).label for room in rooms or _ROOMS]
    reports.open()
    tops = [top_of(seed, content, game, voices, rooms) for seed in seeds]
    faults, seconds = 0, 0.0
    with spread(partial(_explore, reports=reports), tops, workers or usual_workers()) as findings:
        for number, each in enumerate(findings, 1):
            verdict = f"FAILED: {each.fault}" if each.fault else "passed"
            told = f"[{number}/{len(tops)}] {each.label} {verdict} ({clock(each.seconds)} of play)"
            print(printable(told + each.account), flush=True)
            faults, seconds = faults + bool(each.fault), seconds + each.seconds
    print(f"{len(tops) - faults} passed, {faults} failed, in {seconds / 3600:.1f} hours of play")
    return not faults


def _explore(top: Data, reports: Reports) -> _Finding:
    name = f"explore-{top['seed']}"
    label = f"seed {top['seed']} [{top.get('game', 'set-up')}, {top['voice']}, {top['room']}]"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, f"{name}.voice.yaml")
        case = _case_at(scratch, _written(top, [{"autoplay": "words"}]))
        whole = play(case, steps_of(top["seed"]))
        if not whole.fault:
            return _Finding(label, whole.seconds)
        script = _written(top, shrunk(whole, partial(play, case)).steps)
        script = f"# Found by voice-game test --explore: {whole.fault}.\n{script}"
        kept = reports.add(scratch.name, script)
        result = run_and_keep((_case_at(kept or scratch, script), name), reports)
    outcome = text.aftermath(result) if result.failures else "\nRun as a script, it passed."
    account = f"\n\n{script}{outcome}\n  Script: {kept}\n"
    return _Finding(label, whole.seconds, whole.fault, account)


def shrunk(failing: Play, replay: Callable[[list[Data]], Play]) -> Play:
    """Delta debugging: leave out ever shorter runs of steps, as long as the same fault comes."""
    size, deadline = len(failing.steps), time.monotonic() + _SHRINKING_SECONDS
    while size:
        start, count = 0, len(failing.steps)
        while start < len(failing.steps) - 1 and time.monotonic() < deadline:
            *before, last = failing.steps
            if "state" not in last.get("expect", {}):  # The watcher put any other there.
                last = {key: value for key, value in last.items() if key != "expect"}
            trial = replay([*before[:start], *before[start + size :], last])
            if trial.fault == failing.fault:
                failing = trial
            else:
                start += size
        size = 1 if size == 1 and len(failing.steps) < count else size // 2
    return failing


def _written(top: Data, steps: list[Data]) -> str:
    return yaml.safe_dump({**top, "steps": steps}, sort_keys=False, default_flow_style=None)


def _case_at(path: Path, script: str) -> Case:
    path.write_text(script, "utf-8")
    return checked_cases(path)[0]
