import pytest

from voice_game.speaking.piper import PiperVoice
from voice_game.speaking.voices import espeak_voice


@pytest.fixture(scope="package", params=["espeak", "piper"])
def voice(request):
    if request.param == "piper":
        return PiperVoice(request.getfixturevalue("piper_voice"))
    return espeak_voice()
