"""The hearing figures, from listeners whose answers are known."""

from types import SimpleNamespace

from voice_game.audio.samples import silence
from voice_game.benchmarks.hearing.scores import Targets, accuracy
from voice_game.benchmarks.hearing.trials import FalseAlarms, Phrase, Trial
from voice_game.core.reports import Heard
from voice_game.core.turn import IntentFilter

YES, NO = Heard("yes", "yes"), Heard("no", "no")
CHECKED_YES = Heard("yes", "yes", sure=False)


def hearing(*answers):
    remaining = iter(answers)
    return lambda moment, samples: [next(remaining)]


def test_right_at_once_comes_first_and_leaves_out_checks():
    trials = 4 * [Trial(Phrase("yes-no", "yes", "yes"), silence(0.1))]
    contenders = SimpleNamespace(
        ours=lambda: hearing(YES, CHECKED_YES, CHECKED_YES, NO), stock=hearing(YES, YES, NO, NO)
    )
    _, *figures = accuracy("Words", contenders, trials, Targets(88, 95, 2))
    assert [(f.name, f.value, f.baseline, f.at_least, f.at_most) for f in figures] == [
        ("Words: right at once", 25, 50, 88, None),
        ("Words: right, counting a check", 75, 50, 95, None),
        ("Words: wrong, with no check", 25, 50, None, 2),
    ]


def test_false_alarms_are_sorted_by_their_harm():
    asking = IntentFilter(frozenset({"yes", "no", "repeat"}), expected=frozenset({"yes", "no"}))
    heard = [YES, Heard("what", "repeat"), CHECKED_YES, Heard("hm", sure=False), Heard("nice day")]
    alarms = FalseAlarms(((each, asking) for each in heard), hours=0.5)
    assert (alarms.moves, alarms.commands, alarms.checks, alarms.other_replies) == (2, 4, 2, 2)
