"""The pytest plugin: scripts as tests, and the `voice_game` fixture.

pytest loads this in every project that has voice-game installed, so it imports nothing more until
a script or the fixture is used.
"""

from pathlib import Path
from typing import TYPE_CHECKING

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
def voice_game() -> "VoiceGame":
    """Starts simulated conversations with the speaker: `voice_game.start(game="doggone")`."""
    from voice_game.testing.fixture import VoiceGame

    return VoiceGame()
