"""What learnt voices cost: other people's accuracy, time and memory."""

import contextlib
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path

from voice_game.audio.files import check_audio, read_blocks
from voice_game.audio.samples import FRAME, RATE, Samples, in_blocks
from voice_game.benchmarks import live
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing import trials
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.benchmarks.hearing.trials import FalseAlarms, Tally, padded
from voice_game.benchmarks.learning.taught_words import AS_DOGS, NUMBERS, Pupil
from voice_game.core.errors import UserError
from voice_game.core.learnt import Example, LearntVoice
from voice_game.core.players import person
from voice_game.core.turn import IntentFilter, KnownVoice
from voice_game.dialogue.profiles import Family
from voice_game.hearing.listener import Listener
from voice_game.simulation.room import Room
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import VOICES
from voice_game.storage.saves import FamilyFiles

_TAUGHT = {
    "player-count": NUMBERS,
    "doggone": AS_DOGS[0],
    "yes-no": {"zero": "yes", "eight": "no"},
    "cadomino": {"one": "tiger", "three": "crab", "five": "deer", "six": "owl", "nine": "undo"},
    "asleep": {"seven": "let's play"},
}
_PLAYERS = ("Mia", "Leo", "Ava", "Sam", "Zoe", "Max")
_WORDS = 60
_QUICK_STRIDE = 20


def to_others(
    contenders: Contenders, pupils: Sequence[Pupil], room: Room, manifest: Path, *, quick: bool
) -> Iterator[Figure]:
    """Every pupil's voice counts at once, as in a race."""
    voices = {m: [KnownVoice(pupil.voice(_TAUGHT[m])) for pupil in pupils] for m in _TAUGHT}
    pieces, stride = contenders.content.pieces, _QUICK_STRIDE if quick else 1
    after, before = [], []
    for moment, commands in (("cadomino", trials.calls(pieces)), ("doggone", trials.plays(pieces))):
        said = [*trials.in_turn((commands * 3)[::stride], VOICES, room)]
        after += Tally(contenders.ours(voices=voices[moment]), said).outcomes
        before += Tally(contenders.ours(), said).outcomes
    ours, theirs = (100 * statistics.fmean(x.right and x.acted for x in e) for e in (after, before))
    yield Figure("Others' commands: right at once", ours, "%", at_least=theirs, baseline=theirs)

    if not (talk := [*_talk_beside(manifest)][::stride]):
        return
    hours = sum(map(check_audio, talk)) / 3600

    def false_alarms(*, learnt: bool) -> FalseAlarms:
        heard = []
        for index, moment in enumerate(_TAUGHT):
            hear = contenders.ours(voices=voices[moment] * learnt)
            events = (
                e for file in talk[index :: len(_TAUGHT)] for e in hear(moment, read_blocks(file))
            )
            heard += [(event, contenders.intent_filter(moment)) for event in events]
        return FalseAlarms(heard, hours)

    taught, untaught = false_alarms(learnt=True), false_alarms(learnt=False)
    yield Figure("Talk and noise", hours * 60, "min")
    yield Figure("Moves or wakings", taught.moves, "an hour", untaught.moves, None, untaught.moves)
    yield Figure("Checks", taught.checks, "an hour", baseline=untaught.checks)


def _talk_beside(manifest: Path) -> Iterator[Path]:
    for path in sorted(manifest.parent.glob("*.tsv")):
        with contextlib.suppress(UserError):  # It is some other table.
            yield from (each.path for each in held_out(read_manifest(path)) if each.kind != "word")


def of_a_full_store(
    contenders: Contenders, pupils: Sequence[Pupil], *, quick: bool
) -> Iterator[Figure]:
    content, family = contenders.content, Family()
    words = [
        *islice(chain(*content.syllabus.rounds(content.pieces), map(str, range(_WORDS))), _WORDS)
    ]
    sayings = cycle(each for pupil in pupils for each in pupil.examples.values() if each)
    for index, name in enumerate(_PLAYERS):
        voice: LearntVoice = {
            each: tuple(_distinct(e, index * _WORDS + at) for e in next(sayings))
            for at, each in enumerate(words)
        }
        family = family.with_voice(person(name), voice)

    race = contenders.intent_filter("cadomino")
    known = replace(race, voices=tuple(map(KnownVoice, family.voices.values())))
    listener = Listener(content.grammar, contenders.recogniser, live=True)
    calls = trials.calls(content.pieces)[:: _QUICK_STRIDE if quick else 1]
    clips = [padded(speak(call.text, voice)) for call, voice in zip(calls, cycle(VOICES))]
    pairs = [[_delay(listener, each, clip) for each in (known, race)] for clip in clips]
    ours, theirs = (1000 * statistics.median(each) for each in zip(*pairs, strict=True))
    yield Figure("Verdict, with 360 words", ours, "ms", at_most=theirs + 50, baseline=theirs)

    with tempfile.TemporaryDirectory() as state:
        untaught = live.megabytes(_PLAYERS, Path(state))
        FamilyFiles(Path(state)).save(family)
        taught = live.megabytes(_PLAYERS, Path(state))
    yield Figure("Resident, with 360 words", taught, "MB", at_most=300, baseline=untaught)


def _distinct(example: Example, number: int) -> Example:
    """Equal examples would share their memory."""
    return Example(example.levels[:-2] + bytes((255 - number // 32, 255 - number % 32)))


def _delay(listener: Listener, intent_filter: IntentFilter, clip: Samples) -> float:
    """From the last sound to the verdict, for a listener that gets each frame as it is said."""
    listener.reset()
    listener.listen(intent_filter)
    listener.question_ended()
    clock, spoken = 0.0, int(clip.nonzero()[0][-1]) / RATE
    for count, frame in enumerate(in_blocks([clip], FRAME), 1):
        started = time.perf_counter()
        events = listener.feed(frame)
        clock = max(clock, count * FRAME / RATE) + time.perf_counter() - started
        if events:
            break
    return clock - spoken
