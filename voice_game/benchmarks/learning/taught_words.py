"""How well a speaker's taught words are heard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from voice_game.audio.files import read_audio
from voice_game.audio.samples import Samples
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.benchmarks.hearing.scores import Targets
from voice_game.benchmarks.hearing.trials import Phrase, Tally, Trial, TrialResult, padded
from voice_game.core.errors import Location
from voice_game.core.learnt import Example, LearntVoice
from voice_game.core.turn import KnownVoice, Lesson
from voice_game.hearing.learnt.recordings import attempt_in_recording
from voice_game.simulation.room import Room

NUMBERS = {word: word for word in ("one", "two", "three", "four", "five", "six")}
_DOGS = ("spotted dog", "poodle", "husky", "bulldog")
AS_DOGS = [
    dict(zip(digits, _DOGS, strict=True))
    for digits in (("zero", "seven", "eight", "nine"), ("one", "three", "five", "six"))
]

_EXAMPLES = 3
_DIGITS = (*NUMBERS, *AS_DOGS[0])


@dataclass(frozen=True)
class Pupil:
    name: str
    examples: Mapping[str, tuple[Example, ...]]  # By digit, as are these:
    sayings: Mapping[str, Sequence[Samples]]

    def voice(self, taught: Mapping[str, str]) -> LearntVoice:
        return {
            words: self.examples[digit] for digit, words in taught.items() if self.examples[digit]
        }


def pupils_in(
    manifest: Path, recordings: Sequence[Recording], room: Room, *, quick: bool
) -> list[Pupil]:
    heard: dict[str, dict[str, list[Samples]]] = defaultdict(lambda: defaultdict(list))
    for take, each in enumerate(recordings):
        if not (quick and len(heard[each.speaker][each.text]) > _EXAMPLES):
            heard[each.speaker][each.text].append(
                room.hear(padded(read_audio(each.path)), take=take)
            )
    pupils = []
    for speaker, sayings in heard.items():
        if any(len(sayings[digit]) <= _EXAMPLES for digit in _DIGITS):
            cause = f"{speaker} does not say each of zero to nine {_EXAMPLES + 1} times."
            raise Location(manifest).error(cause, "Add more recordings.")
        examples = {digit: _examples_in(sayings[digit][:_EXAMPLES]) for digit in _DIGITS}
        pupils.append(Pupil(speaker, examples, {d: sayings[d][_EXAMPLES:] for d in _DIGITS}))
    return pupils


def _examples_in(clips: Iterable[Samples]) -> tuple[Example, ...]:
    attempts = (attempt_in_recording([clip], Lesson("")) for clip in clips)
    return tuple(example for attempt in attempts for example in attempt.examples)


Outcomes = dict[str, list[TrialResult]]  # By speaker.


def figures(contenders: Contenders, pupils: Sequence[Pupil], held: str) -> Iterator[Figure]:
    given = len(pupils) * len(_DIGITS) * _EXAMPLES
    kept = sum(len(each) for pupil in pupils for each in pupil.examples.values())
    yield Figure(f"Of {given} examples, refused", given - kept)
    rows = {
        "One to six": ("player-count", [NUMBERS], Targets(85, 95, 1.5)),
        "Four words as the dogs": ("doggone", AS_DOGS, Targets(70, 90, 2)),
    }
    for name, (moment, lessons, targets) in rows.items():
        after, before = (
            _outcomes(contenders, pupils, moment, lessons, learnt=each) for each in (True, False)
        )
        for title, speakers in ((name, [*after]), (f"{name}, held out", [held])):
            ours, theirs = ([x for s in speakers for x in each[s]] for each in (after, before))
            yield from _accuracy(title, ours, theirs, targets)
        pairs = (pair for s in after for pair in zip(after[s], before[s], strict=True))
        worse = sum(_merit(ours) < _merit(theirs) for ours, theirs in pairs)
        yield Figure(f"{name}: heard worse for being taught", worse)
    after, before = (
        _outcomes(contenders, pupils, "doggone", AS_DOGS, learnt=each, untaught=True)
        for each in (True, False)
    )
    for title, speakers in (("Her other words", [*after]), ("Her other words, held out", [held])):
        ours, theirs = ([x for s in speakers for x in each[s]] for each in (after, before))
        acted, checked = (
            [
                100 * fmean(x.heard is not None and x.acted == sure for x in each)
                for each in (ours, theirs)
            ]
            for sure in (True, False)
        )
        yield Figure(f"{title}: acted on", acted[0], "%", at_most=5, baseline=acted[1])
        yield Figure(f"{title}: checked", checked[0], "%", baseline=checked[1])


def _outcomes(
    contenders: Contenders,
    pupils: Sequence[Pupil],
    moment: str,
    lessons: Sequence[Mapping[str, str]],
    *,
    learnt: bool,
    untaught: bool = False,
) -> Outcomes:
    found: Outcomes = defaultdict(list)
    for pupil in pupils:
        for taught in lessons:
            trials = (
                Trial(_meant(contenders, moment, taught.get(digit, "")), samples)
                for digit, sayings in pupil.sayings.items()
                if (digit in taught) != untaught
                for samples in sayings
            )
            ours = contenders.ours(voices=[KnownVoice(pupil.voice(taught))] * learnt)
            found[pupil.name] += Tally(ours, trials).outcomes
    return found


def _meant(contenders: Contenders, moment: str, words: str) -> Phrase:
    match = contenders.content.grammar.parse(words, contenders.intent_filter(moment))
    return (
        Phrase(moment, words, match.intent, match.slots) if match else Phrase(moment, words, None)
    )


def _merit(result: TrialResult) -> int:
    return 1 + result.acted if result.right else -result.acted


def _accuracy(
    name: str, ours: Sequence[TrialResult], theirs: Sequence[TrialResult], targets: Targets
) -> Iterator[Figure]:
    def shares(*merits: int) -> tuple[float, float]:
        after, before = (100 * fmean(_merit(x) in merits for x in each) for each in (ours, theirs))
        return after, before

    yield Figure(name, len(ours))
    after, before = shares(2)
    yield Figure(f"{name}: right at once", after, "%", None, targets.right_at_once, before)
    after, before = shares(1, 2)
    yield Figure(f"{name}: right, counting a check", after, "%", None, targets.right, before)
    after, before = shares(-1)
    yield Figure(f"{name}: wrong, with no check", after, "%", targets.wrong, None, before)
