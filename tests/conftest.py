"""Every test gets the real Vosk model, and folders of its own in place of the user's."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.vosk_model import find_test_model

pytest_plugins = ["tests.support.commands", "tests.support.gpio"]


def _isolate(patch: pytest.MonkeyPatch, home: Path) -> None:
    patch.delenv("VOICE_GAME_CONFIG", raising=False)
    patch.setenv("VOICE_GAME_STATE_DIR", str(home / "state"))
    for kind in ("config", "data", "cache", "state"):
        patch.setenv(f"XDG_{kind.upper()}_HOME", str(home / f"xdg-{kind}"))


@pytest.fixture(scope="session")
def vosk_model() -> Path:
    return find_test_model()


@pytest.fixture(scope="session")
def piper_voice() -> Path:
    from tests.support.piper_voice import find_test_voice

    return find_test_voice()


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(vosk_model: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Covers the fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICE_GAME_MODEL", str(vosk_model))
        _isolate(patch, tmp_path_factory.mktemp("session-home"))
        yield


@pytest.fixture(autouse=True)
def _isolated_test(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch, tmp_path_factory.mktemp("home"))
        yield
