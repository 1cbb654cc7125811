"""A script as pytest tests: one for each run, or one for them all if it has a pass rate."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pytest

from voice_game.core.errors import UserError
from voice_game.simulation.parts import warn_of_stand_in
from voice_game.testing.cases import Case
from voice_game.testing.reports import text
from voice_game.testing.reports.files import Reports
from voice_game.testing.start import settings_of
from voice_game.testing.suite import Plan, named_jobs, plan, run_and_keep


class ScriptCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            planned = plan(self.path)
        except UserError as error:
            raise self.CollectError(str(error)) from None
        jobs = named_jobs(planned.cases)
        singly = [(job[0].variant, [job]) for job in jobs]
        for variant, group in [("all", jobs)] if planned.script.file.pass_rate else singly:
            name = variant.replace(", ", "-").replace(" ", "-")
            yield _ScriptTest.from_parent(self, name=name, callobj=_test_of(planned, group))


class _ScriptTest(pytest.Function):
    """A Function, so that the project's own autouse fixtures apply to it."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} [{self.name}]"


def _test_of(planned: Plan, jobs: Sequence[tuple[Case, str]]) -> Callable[[], None]:
    def test() -> None:
        try:
            warn_of_stand_in(settings_of(planned.script))
            sweep = planned.sweep([run_and_keep(job, Reports()) for job in jobs])
        except UserError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if sweep.cases > 1 and not sweep.passed:
            pytest.fail(f"{text.tally(sweep)}\n\n{text.sweep_summary(sweep)}", pytrace=False)
        if not sweep.passed:
            [result] = sweep.results
            pytest.fail(f"{result.failures[0].summary}\n{text.aftermath(result)}", pytrace=False)

    return test
