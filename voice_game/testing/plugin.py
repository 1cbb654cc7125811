"""The pytest plugin: scripts as tests, and the `voice_game` fixture.

pytest loads this in every project that has voice-game installed, so it imports nothing more until
a script or the fixture is used.
"""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from voice_game.storage.script_format import SUFFIXES

if TYPE_CHECKING:
    from voice_game.testing.fixture import VoiceGame

_FIXTURE = pytest.StashKey["VoiceGame"]()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith(SUFFIXES):
        return None
    from voice_game.testing.collector import ScriptCollector

    return ScriptCollector.from_parent(parent, path=file_path)


@pytest.fixture
def voice_game(request: pytest.FixtureRequest) -> Iterator["VoiceGame"]:
    """Starts simulated conversations with the speaker: `voice_game.start(game="doggone")`."""
    from voice_game.testing.fixture import VoiceGame

    request.node.stash[_FIXTURE] = fixture = VoiceGame()
    yield fixture
    del request.node.stash[_FIXTURE]
    fixture._close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """A test that fails with the fixture gets a page, as a script does."""
    report = yield
    if report.failed and call.excinfo and (fixture := item.stash.get(_FIXTURE, None)):
        from voice_game.core.errors import Location

        frames = call.excinfo.traceback
        line = next((each for each in reversed(frames) if each.path == item.path), frames[-1])
        location, source = Location(Path(line.path), line.lineno + 1), str(line.statement).strip()
        result = fixture._report(item.nodeid, location, source, call.excinfo.exconly())
        if result and result.page:
            report.sections.append(("voice-game", f"Report: {result.page}"))
    return report
