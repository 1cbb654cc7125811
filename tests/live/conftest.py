import pytest

from voice_game.testing.soundcard import VirtualSoundCard


@pytest.fixture
def card():
    with VirtualSoundCard() as card:
        yield card


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    """Quick speech, and no nudge that could cut in on a busy machine. Tests may add to it."""
    path = tmp_path / "config.yaml"
    path.write_text("voice: {speed: 2}\ntiming: {nudge: 300, offer_help: 400, sleep: 500}\n")
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(path))
    return path
