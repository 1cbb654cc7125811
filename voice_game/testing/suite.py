"""Runs scripts, and reports on them as `voice-game test` does."""

import contextlib
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice
from pathlib import Path

from tqdm import tqdm

from voice_game.core.errors import UserError, printable
from voice_game.testing.cases import Case
from voice_game.testing.checking import checked_cases, checked_voices
from voice_game.testing.loading import Script
from voice_game.testing.pool import spread, usual_workers
from voice_game.testing.reports import text
from voice_game.testing.reports.files import Reports, file_names, write
from voice_game.testing.reports.junit import junit_xml
from voice_game.testing.reports.page import index_page
from voice_game.testing.results import Result, Sweep
from voice_game.testing.runner import run_case
from voice_game.testing.schema import named_room

_STEPS_IN_A_GAME = 20
_WORTH_A_POOL = 16  # Steps. Fewer are over before another process has loaded the model.


@dataclass(frozen=True)
class Plan:
    """One script's runs."""

    cases: Sequence[Case]
    lost_in: Callable[[Sequence[Result]], Sequence[str]] = lambda _: ()
    about: Path | None = None  # What is being tested, if the script is not the user's.

    @property
    def script(self) -> Script:
        return self.cases[0].script

    def sweep(self, results: Sequence[Result]) -> Sweep:
        return Sweep(self.script.title, results, self.script.file.pass_rate, self.lost_in(results))


def plan(source: Path | Script, voices: Sequence[str] = (), rooms: Sequence[str] = ()) -> Plan:
    return Plan(checked_cases(source, checked_voices(voices), [named_room(room) for room in rooms]))


def run_suite(
    plans: Sequence[Plan], reports: Reports, junit: Path | None = None, workers: int | None = None
) -> bool:
    """Whether all passed."""
    if junit and junit.suffix in (".yaml", ".yml"):  # As in `--junit *.yaml`.
        raise UserError(f"--junit would replace {junit}.", "Give it a name that ends in .xml.")
    if junit:
        write(junit, b"")  # Fail now, and leave no result of an earlier run.
    reports.open()
    cases = [case for each in plans for case in each.cases]
    with _running(cases, reports, workers) as results:
        numbered = ((f"[{number}/{len(cases)}]", each) for number, each in enumerate(results, 1))
        sweeps = [_report_on(each, islice(numbered, len(each.cases))) for each in plans]
    if junit:
        write(junit, junit_xml(sweeps))
    has_pages = any(result.page for sweep in sweeps for result in sweep.results)
    if len(cases) > 1 and has_pages and (index := reports.add("index.html", index_page(sweeps))):
        _tell(f"Index of all runs: {index}")
    _tell(text.totals(sweeps))
    return all(sweep.passed for sweep in sweeps)


def run_and_keep(
    job: tuple[Case, str], reports: Reports, on_step: Callable[[], object] = lambda: None
) -> Result:
    """The job is a case, and the name for its report."""
    with tempfile.TemporaryDirectory() as scratch:
        audio = Path(scratch, "conversation.wav")
        result = run_case(job[0], audio=audio, on_step=on_step)
        reports.keep(result, audio, job[1])
    return result


def named_jobs(cases: Sequence[Case]) -> list[tuple[Case, str]]:
    titles = (f"{case.script.path.stem.removesuffix('.voice')} {case.variant}" for case in cases)
    return list(zip(cases, file_names(titles), strict=True))


@contextlib.contextmanager
def _running(
    cases: Sequence[Case], reports: Reports, workers: int | None
) -> Iterator[Iterator[Result]]:
    steps = [[each.step for tries in case.steps for each in tries] for case in cases]
    work = sum(_STEPS_IN_A_GAME if step.autoplay else 1 for each in steps for step in each)
    workers = min(workers or (usual_workers() if work >= _WORTH_A_POOL else 1), len(cases))

    def with_progress(results: Iterator[Result]) -> Iterator[Result]:
        for done, result in zip(accumulate(map(len, steps)), results, strict=True):
            bar.update(done - bar.n)
            yield result

    with tqdm(total=sum(map(len, steps)), unit="step", leave=False, disable=None) as bar:
        run = partial(run_and_keep, reports=reports)
        run = partial(run, on_step=bar.update) if workers == 1 else run
        with spread(run, named_jobs(cases), workers) as results:
            yield with_progress(results)


def _report_on(planned: Plan, numbered: Iterable[tuple[str, Result]]) -> Sweep:
    file, results = planned.script.file, []
    for number, result in numbered:
        verdict = text.verdict(result, tolerated=bool(file.pass_rate))
        _tell(f"{number} {planned.about or result.path} [{result.variant}] {verdict}")
        if not file.is_sweep:
            _tell(text.aftermath(result))
        results.append(result)
    sweep = planned.sweep(results)
    if file.is_sweep:
        _tell(f"\n{text.sweep_summary(sweep)}\n")
    return sweep


def _tell(words: str) -> None:
    if words:
        with tqdm.external_write_mode():
            print(printable(words), flush=True)
