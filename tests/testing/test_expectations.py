"""Each kind of expectation passes when it should, and fails when it should."""

import pytest

from voice_game.core.reports import Heard
from voice_game.testing import Reply
from voice_game.testing.expectations import mismatches
from voice_game.testing.steps import Expectation

WIN = Reply(
    sentences=["Caterpillar!", "Mia's got four.", "Mia wins!"],
    heard=[Heard("hello"), Heard("found it caterpillar", "found", {"animal": "caterpillar"})],
    reacted=True,
    misheard=1,
    latency=0.4,
    unchanged=False,
    moves=1,
    state="awake.setup.play-again",
    scores={"Mia": 4, "Leo": 0},
    winners=("Mia",),
)
IGNORED = Reply(heard=[Heard("hello")], state="asleep.deep")
TIE = Reply(winners=())


@pytest.mark.parametrize(
    ("reply", "met", "unmet"),
    [
        (WIN, "CATERPILLAR", "cat"),
        (WIN, "mia\N{RIGHT SINGLE QUOTATION MARK}s got four, Mia", "Mia wins caterpillar"),
        (WIN, "got 4", "got 3"),
        (WIN, ["four", "wins"], ["four", "loses"]),
        (WIN, {"not_says": "Leo"}, {"not_says": ["Leo", "wins"]}),
        (WIN, {"intent": "found"}, {"intent": "none"}),
        (WIN, {"intent": "Found", "sure": "yes"}, {"intent": "found", "sure": "no"}),
        (
            WIN,
            {"intent": "found", "slots": {"animal": "Caterpillar"}},
            {"intent": "found", "slots": {"animal": "deer"}},
        ),
        (WIN, {"misheard": "1"}, {"misheard": "0"}),
        (WIN, {"state": "setup.play-again"}, {"state": "play"}),
        (WIN, {"score": {"mia": "4"}}, {"score": {"Mia": "4", "Leo": "1"}}),
        (WIN, {"score": {"Leo": "0"}}, {"score": {"Zoe": "0"}}),
        (WIN, {"winner": "Mia"}, {"winner": "Mia, Leo"}),
        (WIN, {"state": "awake"}, "nothing"),
        (WIN, {"within": "0.4"}, {"within": "300 ms"}),
        (WIN, {"unchanged": "no"}, {"unchanged": "yes"}),
        (WIN, {"moves": "1"}, {"moves": "0"}),
        (IGNORED, {"unchanged": "yes"}, {"within": "60"}),
        (TIE, {"winner": "nobody"}, {"winner": "Mia"}),
        (IGNORED, "nothing", {"winner": "nobody"}),
        (IGNORED, {"intent": "none", "sure": "yes"}, {"intent": "none", "sure": "no"}),
    ],
)
def test_it_can_pass_and_fail(reply, met, unmet):
    assert list(mismatches(Expectation.model_validate(met), reply)) == []
    assert len(list(mismatches(Expectation.model_validate(unmet), reply))) == 1
