"""The pytest plugin: scripts as tests, and the `voice_game` fixture.

pytest loads this in every project that has voice-game installed, so it imports nothing more until
a script or the fixture is used.
"""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from voice_game.storage.script_format import SUFFIXES

if TYPE_CHECKING:
    from voice_game.testing.fixture import VoiceGame


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith(SUFFIXES):
        return None
    from voice_game.testing.collector import ScriptCollector

    return ScriptCollector.from_parent(parent, path=file_path)


@pytest.fixture
def voice_game() -> Iterator["VoiceGame"]:
    """Starts simulated conversations with the speaker: `voice_game.start(game="doggone")`."""
    from voice_game.testing.fixture import VoiceGame

    fixture = VoiceGame()
    yield fixture
    fixture._close()


# The older kind of wrapper, since this must load in whatever pytest another project has.
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: "pytest.CallInfo[None]"
) -> Generator[None, Any, None]:
    """A test that fails with the fixture gets a page, as a script does."""
    report = (yield).get_result()
    fixture: Any = (getattr(item, "funcargs", None) or {}).get("voice_game")
    if report.failed and call.excinfo and hasattr(fixture, "_report"):
        from voice_game.core.errors import Location

        frames = call.excinfo.traceback
        line = next((each for each in reversed(frames) if each.path == item.path), frames[-1])
        location, source = Location(Path(line.path), line.lineno + 1), str(line.statement).strip()
        if page := fixture._report(item.nodeid, location, source, call.excinfo.exconly()):
            report.sections.append(("voice-game", f"Report: {page}"))
