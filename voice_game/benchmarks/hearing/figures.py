"""The figures: from real people and noise, and from synthetic voices in simulated rooms."""

from collections.abc import Iterator, Sequence

from voice_game.audio.files import check_audio, read_audio
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.benchmarks.hearing.trials import (
    FalseAlarms,
    Phrase,
    Tally,
    Trial,
    bones,
    calls,
    in_room,
    padded,
    paused,
    plays,
)
from voice_game.simulation.room import Room

_QUESTIONS = ("player-count", "yes-no")
_WAITS = {"cadomino": "in a race", "doggone": "on a Doggone turn", "asleep": "asleep"}

# No tuning was done with these seeds.
_FAR = Room(distance=3, rt60=0.4, snr_db=10, seed=13)
_NEAR = Room(distance=1, rt60=0.3, snr_db=30, seed=12)


def answers(
    contenders: Contenders, recordings: Sequence[Recording], *, by_child: bool
) -> list[Trial]:
    """The words that answer "How many players?" or a yes-or-no question."""
    return [
        Trial(Phrase(moment, word.text, match.intent, match.slots), padded(read_audio(word.path)))
        for word in recordings
        if word.kind == "word" and word.by_child == by_child
        for moment in _QUESTIONS
        if (match := contenders.content.grammar.parse(word.text, contenders.intent_filter(moment)))
        and match.intent in contenders.intent_filter(moment).expected
    ]


def word_figures(contenders: Contenders, recordings: Sequence[Recording]) -> Iterator[Figure]:
    for whose, by_child in (("Children's", True), ("Adults'", False)):
        if not (trials := answers(contenders, recordings, by_child=by_child)):
            continue
        ours, stock = Tally(contenders.ours(), trials), Tally(contenders.stock, trials)
        least_right, most_wrong, most_checked = (94, 1.5, 15) if by_child else (None, None, 5)
        name = f"{whose} words"
        yield Figure(name, len(trials))
        yield from _right(name, ours, stock, least_right)
        yield Figure(f"{name} wrong, with no check", ours.wrong, "%", most_wrong, None, stock.wrong)
        yield Figure(f"{name} checked", ours.checked, "%", most_checked, None, stock.checked)


def talk_figures(contenders: Contenders, recordings: Sequence[Recording]) -> Iterator[Figure]:
    if not (talk := [other.path for other in recordings if other.kind != "word"]):
        return
    minutes = sum(map(check_audio, talk)) / 60
    yield Figure("Talk and noise", minutes, "min")
    for moment, when in _WAITS.items():
        ours, stock = (
            FalseAlarms(contender, moment, talk, minutes / 60)
            for contender in (contenders.ours(), contenders.stock)
        )
        yield Figure(f"Acts on talk, {when}", ours.acts, "an hour", 2, None, stock.acts)
        yield Figure(f"Needless questions, {when}", ours.questions, "an hour", 12)


def far_figures(contenders: Contenders, voices: Sequence[str]) -> Iterator[Figure]:
    pieces = contenders.content.pieces
    trials = list(in_room([*calls(pieces), *plays(pieces), *bones(pieces)], voices, _FAR))
    ours, stock = Tally(contenders.ours(), trials), Tally(contenders.stock, trials)
    name = "Far, noisy commands"
    yield Figure(name, len(trials))
    yield from _right(name, ours, stock, least_right=95)
    yield Figure(f"{name} wrong, with no check", ours.wrong, "%", 1, None, stock.wrong)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)
    for (said, heard), count in ours.confusions().most_common():
        yield Figure(f"Far and noisy, {said} taken for {heard}", count)


def pause_figures(contenders: Contenders, voices: Sequence[str]) -> Iterator[Figure]:
    trials = list(in_room(paused(contenders.content.pieces), voices, _NEAR))
    ours, stock = Tally(contenders.ours(), trials), Tally(contenders.stock, trials)
    name = "Commands with a pause inside"
    yield Figure(name, len(trials))
    yield from _right(name, ours, stock, least_right=95)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)


def _right(name: str, ours: Tally, stock: Tally, least_right: float | None) -> Iterator[Figure]:
    """What a player feels comes first. The target is for the figure that counts a check."""
    yield Figure(f"{name} right at once", ours.right_at_once, "%", baseline=stock.right_at_once)
    yield Figure(f"{name} right, counting a check", ours.right, "%", None, least_right, stock.right)
