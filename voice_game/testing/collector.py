"""A script as pytest tests, one for each voice and room."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from voice_game.core.errors import UserError
from voice_game.testing.loading import Case, cases_of, load_script


class ScriptCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            cases = cases_of(load_script(self.path))
        except UserError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            name = case.variant.replace(", ", "-").replace(" ", "-")
            yield _ScriptTest.from_parent(self, name=name, callobj=_test_of(case))


class _ScriptTest(pytest.Function):
    """A Function, so that the project's own autouse fixtures apply to it."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} [{self.name}]"


def _test_of(case: Case) -> Callable[[], None]:
    def test() -> None:
        from voice_game.simulation.parts import warn_of_stand_in
        from voice_game.testing.reports.text import explanation
        from voice_game.testing.runner import run_case
        from voice_game.testing.start import settings_of

        try:
            warn_of_stand_in(settings_of(case.script))
            result = run_case(case)
        except UserError as error:
            fault = str(error)
        else:
            fault = f"{result.failure.summary}\n\n{explanation(result)}" if result.failure else ""
        if fault:
            pytest.fail(fault, pytrace=False)

    return test
