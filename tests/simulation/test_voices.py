import numpy as np
import pytest

from voice_game.simulation.voices import synthetic_voice


@pytest.mark.parametrize("name", ["woman", "espeak:en-us+whisper"])
def test_a_breathy_voice_gives_the_same_samples_on_a_new_account(name, tmp_path, monkeypatch):
    takes = []
    for account, text in enumerate(["Found it, fish", "Found it, fish "]):  # Two, past the cache.
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / str(account)))
        (tmp_path / str(account)).mkdir()
        takes.append(synthetic_voice(name).say(text))
    assert np.array_equal(*takes)
