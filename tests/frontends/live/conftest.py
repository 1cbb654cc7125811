import pytest

from tests.frontends.live.fake_hardware import FakeHardware
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.devices import portaudio

QUICK_AND_PATIENT = "voice: {speed: 2}\ntiming: {nudge: 300, offer_help: 400, sleep: 500}\n"


@pytest.fixture
def card():
    with VirtualSoundCard() as card:
        yield card


@pytest.fixture
def hardware(monkeypatch, settings_file):
    hardware = FakeHardware()
    monkeypatch.setattr(portaudio, "library", lambda: hardware)
    return hardware


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    """Quick speech, and no nudge that could cut in on a busy machine."""
    path = tmp_path / "config.yaml"
    path.write_text(QUICK_AND_PATIENT)
    monkeypatch.setenv("VOICE_GAME_CONFIG", str(path))
    return path
