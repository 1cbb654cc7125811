"""Fits the learnt opinion's weights, against what the other opinions make of the same sound.

Each sound is heard once, and then set beside several voices that might have been taught.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize

from tools.fit_hearing import rooms
from tools.fit_hearing.scenes import content, listening_at
from tools.fit_hearing.speech import aligned, common_words, recogniser
from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, Samples
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.benchmarks.hearing.trials import padded
from voice_game.core.learnt import Example
from voice_game.core.turn import KnownVoice, Lesson
from voice_game.hearing.confidence import (
    LEARNT,
    LEARNT_WEIGHTS,
    Belief,
    Confidence,
    Shares,
    by_meaning,
)
from voice_game.hearing.decision import Judge
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.evidence import Evidence, Meaning
from voice_game.hearing.features import Circumstances, Features, of_the_utterance
from voice_game.hearing.learnt import opinion
from voice_game.hearing.learnt.recordings import attempt_in_recording
from voice_game.hearing.listener import Listener, each_verdict
from voice_game.hearing.opinions import Opinions
from voice_game.language.words import Words
from voice_game.simulation.signals import SPEECH_LEVEL, at_level, convolve, gain
from voice_game.simulation.talkers import speak
from voice_game.simulation.voices import VOICES
from voice_game.testing.pool import spread, usual_workers

# What may be taught at each moment: its answers, then commands, then words for other moments.
_ALWAYS = ("help", "undo", "stop", "repeat")
_TEACHABLE = {
    "count": ("one", "two", "three", "four", "five", "six", *_ALWAYS, "poodle", "husky"),
    "yes-no": ("yes", "no", *_ALWAYS, "poodle", "husky", "bulldog", "two"),
    "doggone": ("spotted dog", "poodle", "husky", "bulldog", *_ALWAYS, "yes", "no"),
    "race": ("tiger", "crab", "deer", "owl", "pig", "found it", *_ALWAYS, "yes", "no"),
    "asleep": ("let's play", "yes", "no", "poodle", "husky", "undo"),
}
_MOMENTS = ("count", "yes-no", "doggone", "doggone", "race", "doggone", "count", "asleep")
_PLAINLY = {"doggone": ("play {}", "{}"), "race": ("found it {}",)}
_VOICES_A_SOUND = 6
_TAUGHT_SHARE = 0.45  # Of her words. It is low, since a wrong move costs more than a check.
_PENALTY = 0.05
_WORTH = {"talk": 2.5, "cut from a sentence": 0.3, "synthetic": 0.4, "plain": 1.5}
# By chance, or by a quirk of the recordings, these might otherwise count the wrong way.
_NEVER_AGAINST = re.compile("near|lead|spread")
_NEVER_FOR = re.compile("rival|after talk|among talk")


class Sound(NamedTuple):
    kind: str
    speaker: str
    text: str  # Empty for talk.
    moment: str
    samples: Samples
    room: int = 0  # A speaker's sayings in one room are examples for each other.
    mentions: Words = ()  # The words of talk. One that she had taught could not be told from it.


class Hearing(NamedTuple):
    example: Example
    others: Mapping[Meaning | None, float]
    sound: Features


class Case(NamedTuple):
    kind: str
    readings: list[Features]
    are_right: list[bool]
    others_right: float  # The probability that the other opinions gave to the truth.


class _Witness(Confidence):
    seen: Hearing | None = None

    def with_learnt(
        self, belief: Belief, shares: Shares, evidence: Evidence, around: Circumstances
    ) -> Belief:
        if evidence.example and not evidence.earlier:
            sound = of_the_utterance(evidence, around)
            self.seen = Hearing(evidence.example, by_meaning(shares), sound)
        else:
            self.seen = None
        return belief


@cache
def _listener() -> tuple[Listener, _Witness]:
    grammar, witness = content().grammar, _Witness()
    judge = Judge(Opinions(grammar, recogniser()), witness, glances=False)
    return Listener(grammar, recogniser(), judge), witness


@cache
def _phrases(moment: str) -> DecoderGrammar:
    return DecoderGrammar(content().grammar.parser(listening_at(moment)), recogniser())


def _hear(sound: Sound) -> tuple[list[Hearing], tuple[Example, ...]]:
    """Each utterance in it, or of a word only the loudest; and it as an example."""
    (listener, witness), found = _listener(), []
    heard_out = replace(listening_at(sound.moment), barge_in=False)
    for _, _, why in each_verdict(listener, heard_out, [sound.samples]):
        found += [(why.level_db, witness.seen)] if witness.seen else []
        witness.seen = None
    if not sound.text:
        return [hearing for _, hearing in found], ()
    loudest = sorted(found, key=lambda pair: -pair[0])[:1]
    examples = attempt_in_recording([sound.samples], Lesson("")).examples
    return [hearing for _, hearing in loudest], examples


class Sounds:
    def __init__(self, recordings: Sequence[Recording], repeats: Sequence[Recording]) -> None:
        self._chance = np.random.default_rng(0)
        self._steady = [rooms.steady_noise(self._chance) for _ in range(20)]
        self._recordings, self._repeats = recordings, repeats
        self._spoken = aligned([each for each in recordings if each.text])
        self._rooms: dict[tuple[str, int], tuple[Samples | None, float]] = {}

    def __iter__(self) -> Iterator[Sound]:
        for index, each in enumerate([*self._repeats] * 3):
            room = int(self._chance.integers(5)) + 5 * (index // len(self._repeats))
            yield self._sound("word", each.speaker, each.text, read_audio(each.path), room // 3)
        yield from self._cut_words()
        yield from self._synthetic()
        yield from self._talk()

    def _cut_words(self) -> Iterator[Sound]:
        """They vary more than words said alone do, as a small child's may."""
        cuts = defaultdict(list)
        for spoken in self._spoken:
            for at, word in enumerate(spoken.words):
                if word.end - word.start > 0.3 and spoken.words[1:]:
                    cuts[spoken.speaker, word.text].append(spoken.cut(at, at + 1)[0])
        for (speaker, text), clips in cuts.items():
            for clip in clips[:5] if clips[1:] else ():
                yield self._sound("cut from a sentence", speaker, text, clip)

    def _synthetic(self) -> Iterator[Sound]:
        """Words of her own, and the usual phrases, which must be heard no worse for them."""
        chance = self._chance
        for voice in VOICES:
            for word in chance.choice(common_words()[300:6000], 7).tolist():
                for ending in ".!?,":
                    said = resample(speak(word + ending, voice), RATE * chance.uniform(0.9, 1.1))
                    yield self._sound("synthetic", voice, word, said)
            for moment in _MOMENTS * 5:
                word = str(chance.choice(_TEACHABLE[moment][:-2]))
                texts = [each.format(word) for each in (*_PLAINLY.get(moment, ()), "{}")]
                text = next(
                    filter(lambda t, m=moment: _phrases(m).parse(tuple(t.split())), texts), word
                )
                sound = self._sound("plain", voice, text, speak(text + "!", voice))
                yield sound._replace(moment=moment)

    def _talk(self) -> Iterator[Sound]:
        sounds = [
            (s.speaker, s.samples, s.cut(0, len(s.words))[1]) for s in self._spoken if s.words[2:]
        ]
        untranscribed = (each for each in self._recordings if not each.text)
        sounds += [(each.speaker, read_audio(each.path), ()) for each in untranscribed] * 2
        for speaker, samples, words in sounds:
            yield self._sound("talk", speaker, "", samples)._replace(mentions=words)
        # Short remarks are what could pass for a word, and reading aloud has few of them.
        for spoken in self._chance.permutation(len(self._spoken))[:300]:
            whole = self._spoken[spoken]
            start = int(self._chance.integers(len(whole.words)))
            samples, words = whole.cut(start, start + int(self._chance.integers(1, 4)))
            yield self._sound("talk", whole.speaker, "", samples)._replace(mentions=words)

    def _sound(self, kind: str, speaker: str, text: str, samples: Samples, room: int = 0) -> Sound:
        chance = self._chance
        if (speaker, room) not in self._rooms:
            far = rooms.response(chance.uniform(0.3, 0.8), chance.uniform(-10, 2), chance)
            is_far = chance.random() < 0.75
            below = chance.uniform(14, 26) if chance.random() < 0.7 else chance.uniform(26, 60)
            self._rooms[speaker, room] = far if is_far else None, below
        response, below = self._rooms[speaker, room]
        samples = padded(samples)
        if response is not None:
            samples = convolve(samples, response)[: len(samples)]
        noise = rooms.stretch(self._steady, len(samples), chance) * SPEECH_LEVEL * gain(-below)
        heard = np.asarray(at_level(samples) + noise, np.float32)
        return Sound(kind, speaker, text, str(chance.choice(_MOMENTS)), heard, room)


Heard = list[tuple[Sound, list[Hearing], tuple[Example, ...]]]


def cases(heard: Heard) -> Iterator[Case]:
    chance = random.Random(0)
    pupils: dict[str, dict[str, list[tuple[Sound, Example]]]] = {}
    for sound, _, examples in heard:
        if examples and sound.kind != "plain":
            word = pupils.setdefault(sound.speaker, {}).setdefault(sound.text, [])
            word.append((sound, examples[0]))
    for sound, hearings, _ in heard:
        for hearing in hearings * _VOICES_A_SOUND:
            is_hers = sound.speaker in pupils and (sound.text or chance.random() < 0.5)
            pupil = pupils[sound.speaker if is_hers else chance.choice([*pupils])]
            if case := _case(sound, hearing, pupil, chance):
                yield case


def _case(
    sound: Sound,
    hearing: Hearing,
    pupil: Mapping[str, Sequence[tuple[Sound, Example]]],
    chance: random.Random,
) -> Case | None:
    phrases, teachable = _phrases(sound.moment), _TEACHABLE[sound.moment]

    def meaning_of(text: str) -> Meaning | None:
        read = phrases.read_learnt(tuple(text.split()))
        return read and (read[1].intent, frozenset(read[1].slots.items()))

    # What she says for each word that she has taught. A real answer mostly stands for itself.
    texts = [text for text in chance.sample([*pupil], len(pupil)) if text not in sound.mentions]
    if sound.text in pupil:
        texts.remove(sound.text)
        texts = [sound.text] * (chance.random() < _TAUGHT_SHARE) + texts
    texts = texts[: chance.choice((2, 4, 4, 6, 6, 10))]
    taught = {text: text for text in texts if text in teachable and chance.random() < 0.95}
    free = [words for words in teachable if words not in taught][: len(texts) + 1]
    others = [text for text in texts if text not in taught]
    taught |= dict(zip(others, chance.sample(free, len(free)), strict=False))

    count, same_room, voice = chance.choice((1, 2, 3, 3, 3, 3, 3)), chance.random() < 0.7, {}
    for text, words in taught.items():
        sayings = [each for each in pupil[text] if each[0] is not sound]
        chance.shuffle(sayings)
        sayings.sort(key=lambda each: (each[0].room == sound.room) != same_room)
        if sayings:
            voice[words] = tuple(example for _, example in sayings[:count])
    found = opinion.likenesses(hearing.example, [KnownVoice(voice)], phrases)
    if not found:
        return None

    is_taught = taught.get(sound.text) in voice
    # Talk that is a command cannot be told from one, and says nothing of what was learnt.
    text = taught[sound.text] if is_taught else sound.text or " ".join(sound.mentions)
    truth = meaning_of(text) if text else None
    commands = sum(p for meaning, p in hearing.others.items() if meaning)
    others_right = hearing.others.get(truth, 0) if truth or is_taught else 1 - commands
    are_right = [
        (each.candidate and each.candidate.meaning) == truth and bool(truth or is_taught)
        for each in found
    ]
    readings = [opinion.features(each, hearing.others, hearing.sound) for each in found]
    return Case(sound.kind, readings, are_right, others_right)


def fitted(found: Sequence[Case]) -> dict[str, float]:
    rows = [features for case in found for features in case.readings]
    names = [*rows[0]]
    matrix = np.array([[features[name] for name in names] for features in rows])
    owners = np.repeat(np.arange(len(found)), [len(case.readings) for case in found])
    are_right = np.array([each for case in found for each in case.are_right])
    others_right = np.array([max(case.others_right, 1e-3) for case in found])
    worth = np.array([_WORTH.get(case.kind, 1) for case in found]) / _VOICES_A_SOUND

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        total = 1 + np.bincount(owners, odds)
        right = others_right + np.bincount(owners, odds * are_right)
        errors = odds * (1 / total[owners] - are_right / right[owners]) * worth[owners]
        value = worth @ np.log(total / right) + _PENALTY * weights @ weights / 2
        return value, errors @ matrix + _PENALTY * weights

    bounds = [
        (0 if _NEVER_AGAINST.search(name) else -20, 0 if _NEVER_FOR.search(name) else 20)
        for name in names
    ]
    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds)
    return dict(zip(names, best.x.tolist(), strict=True))


def hear_all(recordings: Sequence[Recording], repeats: Sequence[Recording]) -> Heard:
    sounds = sorted(Sounds(recordings, repeats), key=lambda sound: sound.moment)
    with spread(_hear, sounds, usual_workers()) as results:
        return [
            (sound._replace(samples=sound.samples[:0].copy()), *result)
            for sound, result in zip(sounds, results, strict=True)
        ]


def write(found: Sequence[Case]) -> None:
    kinds = Counter(case.kind for case in found)
    lines = [
        "# Written by `python -m tools.fit_hearing learnt`. docs/learning.md credits the data.",
        f"# Cases: {', '.join(f'{kind} {count}' for kind, count in kinds.most_common())}.",
        f"feature\t{LEARNT}",
        *(f"{name}\t{weight:.2f}" for name, weight in fitted(found).items()),
    ]
    Path(str(LEARNT_WEIGHTS)).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def fit(recordings: Sequence[Recording], repeats: Sequence[Recording]) -> None:
    write([*cases(hear_all(recordings, repeats))])
