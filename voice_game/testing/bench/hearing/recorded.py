"""Figures from recordings of real people and real noise."""

from collections.abc import Iterator, Sequence

from voice_game.devices.audio_files import RATE
from voice_game.testing.bench.figure import Figure
from voice_game.testing.bench.hearing.corpus import Recording
from voice_game.testing.bench.hearing.ears import Ears
from voice_game.testing.bench.hearing.tally import FalseAlarms, Tally
from voice_game.testing.bench.hearing.trials import Command, Trial, padded

_QUESTIONS = ("player-count", "yes-no")
_WAITS = {"cadomino": "in a race", "doggone": "on a Doggone turn", "asleep": "asleep"}


def answers(ears: Ears, recordings: Sequence[Recording], *, by_child: bool) -> list[Trial]:
    """The words that answer "How many players?" or a yes-or-no question."""
    return [
        Trial(Command(moment, word.text, match.intent, match.slots), padded(word.samples()))
        for word in recordings
        if word.kind == "word" and word.by_child == by_child
        for moment in _QUESTIONS
        if (match := ears.content.grammar.parse(word.text, ears.listening(moment)))
        and match.intent in ears.listening(moment).expected
    ]


def word_figures(ears: Ears, recordings: Sequence[Recording]) -> Iterator[Figure]:
    for whose, by_child in (("Children's", True), ("Adults'", False)):
        if not (trials := answers(ears, recordings, by_child=by_child)):
            continue
        ours, stock = Tally(ears.ours(), trials), Tally(ears.stock, trials)
        least_right, most_wrong, most_checked = (94, 1.5, 15) if by_child else (None, None, 5)
        name = f"{whose} words"
        yield Figure(name, len(trials))
        yield Figure(
            f"{name} right, counting a check", ours.right, "%", None, least_right, stock.right
        )
        yield Figure(f"{name} wrong, with no check", ours.wrong, "%", most_wrong, None, stock.wrong)
        yield Figure(f"{name} checked", ours.checked, "%", most_checked, None, stock.checked)


def talk_figures(ears: Ears, recordings: Sequence[Recording]) -> Iterator[Figure]:
    if not (talk := [other.samples() for other in recordings if other.kind != "word"]):
        return
    yield Figure("Talk and noise", sum(map(len, talk)) / RATE / 60, "min")
    for moment, when in _WAITS.items():
        ours, stock = (FalseAlarms(ear, moment, talk) for ear in (ears.ours(), ears.stock))
        yield Figure(f"Acts on talk, {when}", ours.acts, "an hour", 2, None, stock.acts)
        yield Figure(f"Needless questions, {when}", ours.questions, "an hour", 12)
