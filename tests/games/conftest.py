import pytest

from voice_game.testing.bench.games.kinds import Playroom


@pytest.fixture(scope="session")
def room():
    return Playroom()
