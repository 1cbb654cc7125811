import pytest

from voice_game.benchmarks.games.kinds import Playroom


@pytest.fixture(scope="session")
def room():
    return Playroom()
