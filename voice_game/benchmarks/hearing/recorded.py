"""The figures from real people and real noise."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from voice_game.audio.files import check_audio, read_audio, read_blocks
from voice_game.audio.samples import Samples
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.contenders import Contender, Contenders
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.benchmarks.hearing.scores import Targets, accuracy
from voice_game.benchmarks.hearing.trials import FalseAlarms, Phrase, Trial, across, padded
from voice_game.simulation.background import recordings_in
from voice_game.simulation.room import Room

NOISE_DB = 15
NOISE_TAKES = 3

_Hearings = Iterable[tuple[str, Iterable[Samples]]]  # Each is a moment, and what is heard at it.

_QUESTIONS = ("player-count", "yes-no")
_WAITS = ("player-count", "name", "age", "menu", "yes-no", "cadomino", "doggone", "asleep")
_CLOSE, _ACROSS, _IN_NOISE = Targets(88, 95, 2), Targets(80, 93, 2), Targets(55, 86, 2)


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


def rooms_beside(manifest: Path) -> dict[str, Room]:
    folder = (manifest if manifest.is_dir() else manifest.parent) / "rooms"
    if not folder.is_dir():
        return {"a simulated room": Room(distance=3, rt60=0.7, seed=14)}
    return {file.stem: Room(response=file, seed=14) for file in recordings_in(folder)}


def word_figures(
    contenders: Contenders, recordings: Sequence[Recording], rooms: dict[str, Room]
) -> Iterator[Figure]:
    if children := answers(contenders, recordings, by_child=True):
        yield from accuracy("Children's words", contenders, children, _CLOSE)
        for name, room in rooms.items():
            title = f"Children's words across {name}"
            yield from accuracy(title, contenders, across(room, children), _ACROSS)
            noisy = across(replace(room, snr_db=NOISE_DB), children, NOISE_TAKES)
            yield from accuracy(f"{title}, in noise", contenders, noisy, _IN_NOISE)
    if adults := answers(contenders, recordings, by_child=False):
        yield from accuracy("Adults' words", contenders, adults)


def talk_figures(contenders: Contenders, recordings: Sequence[Recording]) -> Iterator[Figure]:
    if not (talk := [other.path for other in recordings if other.kind != "word"]):
        return
    minutes = sum(map(check_audio, talk)) / 60

    yield Figure("Talk and noise", minutes, "min")
    shares = {moment: talk[index :: len(_WAITS)] for index, moment in enumerate(_WAITS)}

    def apart() -> _Hearings:
        return ((moment, read_blocks(file)) for moment, files in shares.items() for file in files)

    def running_on() -> _Hearings:
        joined = itertools.chain.from_iterable
        return ((m, joined(map(read_blocks, files))) for m, files in shares.items() if files)

    yield from _false_alarms("each just after a question", contenders, apart, minutes)
    yield from _false_alarms("running on", contenders, running_on, minutes)


def _false_alarms(
    when: str, contenders: Contenders, hearings: Callable[[], _Hearings], minutes: float
) -> Iterator[Figure]:
    def count(contender: Contender) -> FalseAlarms:
        heard = (
            (each, contenders.intent_filter(moment))
            for moment, blocks in hearings()
            for each in contender(moment, blocks)
        )
        return FalseAlarms(heard, minutes / 60)

    ours, stock = count(contenders.ours()), count(contenders.stock)
    yield Figure(f"Moves or wakings, {when}", ours.moves, "an hour", 2, None, stock.moves)
    yield Figure(f"Any commands, {when}", ours.commands, "an hour", 6, None, stock.commands)
    yield Figure(f"Checks, {when}", ours.checks, "an hour", 12)
    yield Figure(f"Other replies, {when}", ours.other_replies, "an hour")
