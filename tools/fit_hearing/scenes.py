"""What the confidence is fitted on: answers, other words and talk, each at a moment in a room.

How many there are of each kind is the prior: what a speaker is taken to hear in a home.
"""

import difflib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from tools.fit_hearing import rooms
from tools.fit_hearing.speech import aligned, common_words, recogniser
from voice_game.app.plugins import load_content
from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, Samples, silence
from voice_game.benchmarks.free_speech import trials
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.core.events import Talk, Understood
from voice_game.core.turn import Entry, IntentFilter, SlotList
from voice_game.dialogue.content import Content
from voice_game.hearing.evidence import Meaning
from voice_game.hearing.open_vocabulary import Sentences, read_sentences
from voice_game.hearing.phones import pronunciations
from voice_game.language.cover import cover, spell_out
from voice_game.language.text import hear_text
from voice_game.settings.loading import default_settings
from voice_game.simulation.signals import SPEECH_LEVEL, active_level, at_level, convolve, gain
from voice_game.simulation.talkers import Manner, speak
from voice_game.simulation.voices import VOICES

# The commonest moments are listed twice.
_ASKING = (
    *trials.MOMENTS,
    "count",
    "yes-no",
    "yes-no",
    "race",
    "race",
    "doggone",
    "doggone",
    "bones",
)
_PROMPT_ANSWERS, _PROMPT_TALK = 0.85, 0.65  # The shares that come soon after a question.
_T = TypeVar("_T")


class Scene(NamedTuple):
    kind: str
    intent_filter: IntentFilter
    samples: Samples
    said: tuple[float, float] | None  # When somebody spoke to the speaker.
    meaning: Meaning | None
    text: str
    awaited: bool = True  # It comes soon after the question.


@cache
def content() -> Content:
    return load_content(default_settings())


@cache
def listening_at(moment: str) -> IntentFilter:
    return trials.listening_at(content(), moment)


@cache
def split_sentences() -> tuple[Sentences, Sentences]:
    """For the open vocabulary, and to be spoken: a child's words are seldom an example's own."""
    whole = read_sentences(content().grammar.weights.parent)

    def part(spoken: bool) -> Sentences:
        addressed, asides = (
            [text for text in texts if (zlib.crc32(text.encode()) % 12 == 0) == spoken]
            for texts in (whole.addressed, whole.asides)
        )
        return whole._replace(addressed=addressed, asides=asides)

    return part(False), part(True)


class Scenes:
    def __init__(self, recordings: Sequence[Recording]) -> None:
        self._chance = np.random.default_rng(0)
        self._spoken = aligned([each for each in recordings if each.text])
        self._sentences = [each for each in self._spoken if len(each.words) > 2]
        untranscribed = (each for each in recordings if not each.text)
        self._long = [(each.kind, read_audio(each.path)) for each in untranscribed]
        talk = (self._running_talk(4, synthetic=each % 2 == 0) for each in range(50))
        self._talk = rooms.at_unit_level([*talk])
        self._steady = [rooms.steady_noise(self._chance) for _ in range(40)]

    def __iter__(self) -> Iterator[Scene]:
        for scene in self._scenes():
            share = _PROMPT_ANSWERS if scene.said else _PROMPT_TALK
            yield scene._replace(awaited=self._chance.random() < share)

    def _scenes(self) -> Iterator[Scene]:
        yield from self._real_answers()
        yield from self._own_sets(10, most_words=1)
        yield from self._own_sets(8, most_words=3)
        yield from (self._real_other_word() for _ in range(170))
        yield from (self._everyday_word() for _ in range(150))
        yield from (self._command() for _ in range(680))
        yield from (self._look_alike() for _ in range(380))
        yield from (self._own_words(split_sentences()[1].addressed) for _ in range(650))
        yield from (self._own_words(split_sentences()[1].asides) for _ in range(110))
        yield from self._talk_alone()
        yield from (self._plain_answer("plain", clean=0.5, television=0) for _ in range(450))
        yield from (self._plain_answer("television", clean=0.8, television=1) for _ in range(170))
        yield from (self._for_an_assistant() for _ in range(50))

    def _real_answers(self) -> Iterator[Scene]:
        for spoken in self._spoken:
            for at, word in enumerate(spoken.words):
                is_alone = len(spoken.words) == 1
                for moment in ("count", "yes-no") if is_alone or spoken.by_child else ():
                    match = content().grammar.parse(word.text, listening_at(moment))
                    is_cut_well = is_alone or word.end - word.start > 0.3
                    if match and is_cut_well and match.intent in listening_at(moment).expected:
                        for _ in range((7 if is_alone else 4) if spoken.by_child else 2):
                            kind = "child" if spoken.by_child else "adult"
                            samples = spoken.cut(at, at + 1)[0]
                            yield self._said(kind, listening_at(moment), samples, word.text)

    def _own_sets(self, count: int, most_words: int) -> Iterator[Scene]:
        """Real people's words, as the names of a family's own pieces."""
        for _ in range(count):
            words = [self._real_words(most_words, as_a_name=True) for _ in range(30)]
            names = tuple(Entry(name, (name,)) for name in dict.fromkeys(n for _, n in words[:24]))
            usual = listening_at("card")
            lists = (usual.lists[0], SlotList("animal", names))
            own = replace(usual, lists=lists, referents=type(usual.referents)(known=lists))
            yield from (self._said("own set", own, *word) for word in words[4:])

    def _real_other_word(self) -> Scene:
        return self._said("other word", self._short_question(), *self._real_words(1))

    def _everyday_word(self) -> Scene:
        intent_filter = self._short_question()
        word = self._any(content().grammar.parser(intent_filter).language.decoys)
        return self._said("other word", intent_filter, self._speak(word), word)

    def _short_question(self) -> IntentFilter:
        moments = ("count", "count", "count", "yes-no", "yes-no", "card", "doggone", "asleep")
        return listening_at(self._any(moments))

    def _real_words(self, most: int, *, as_a_name: bool = False) -> tuple[Samples, str]:
        while True:
            spoken = self._any(self._spoken)
            last = spoken.words[at := int(self._chance.integers(len(spoken.words)))]
            samples, words = spoken.cut(max(at + 1 - most, 0), at + 1)
            is_name = "".join(words).isalpha() and last.text not in common_words()[:300]
            if last.end - last.start > 0.35 and (is_name or not as_a_name):
                return samples, " ".join(words)

    def _command(self) -> Scene:
        intent_filter = listening_at(self._any(_ASKING))
        text = self._phrase(intent_filter, answer=self._chance.random() < 0.75)
        lead_up = "found it" in text and self._chance.random() < 0.15
        spoken = f"{self._any(common_words()[:900])}, {self._any(common_words()[:900])}, " * lead_up
        return self._said("command", intent_filter, self._speak(spoken + text), text)

    def _for_an_assistant(self) -> Scene:
        intent_filter = listening_at(self._any(("asleep", "asleep", "doggone", *_ASKING)))
        name = self._any(content().grammar.parser(intent_filter).language.mentions["assistant"])
        text = f"{' '.join(name.words)}, {self._phrase(intent_filter, answer=True)}"
        return self._said("assistant", intent_filter, self._speak(text.replace("let's ", "")), text)

    def _plain_answer(self, kind: str, clean: float, television: float) -> Scene:
        """What is said most of all."""
        intent_filter = listening_at(self._any(("race", "race", "doggone", "doggone", *_ASKING)))
        text = self._phrase(intent_filter, answer=True)
        spoken = speak(text.replace("found it ", "found it, ") + "!", self._any(VOICES))
        return self._said(kind, intent_filter, spoken, text, (clean, television))

    def _phrase(self, intent_filter: IntentFilter, *, answer: bool) -> str:
        parser = content().grammar.parser(intent_filter)
        intents = (intent_filter.expected if answer else intent_filter.intents) & {*parser.starts}
        intent = self._any(sorted(intents or parser.starts))
        phrases = cover(parser.starts[intent], parser.lists)
        usual = (spell_out(pattern, parser.lists) for pattern in parser.language.usual)
        plain = [p for each in usual for p in each] + [p for p in phrases if len(p) == 1]
        plain = [p for p in plain if (m := parser.parse(" ".join(p))) and m.intent in intents]
        use_plain = answer and plain and self._chance.random() < 0.7
        texts = [*filter(recogniser().knows, map(" ".join, plain if use_plain else phrases))]
        return self._any(texts) if texts else self._phrase(intent_filter, answer=False)

    def _look_alike(self) -> Scene:
        """An answer with another word in it, which mostly sounds like the one that it replaces."""
        moments = (
            "count",
            "count",
            "yes-no",
            "race",
            "race",
            "card",
            "doggone",
            "doggone",
            "asleep",
        )
        intent_filter = listening_at(self._any(moments))
        words = self._phrase(intent_filter, answer=True).split()
        at = -1 if intent_filter.game else int(self._chance.integers(len(words)))
        things = split_sentences()[0].things
        pool = [*self._chance.choice(common_words()[:6000], 900).tolist(), *things]
        likeness = difflib.SequenceMatcher(b=(pronunciations((words[at],)) or [()])[0])

        def unlike(word: str) -> float:
            likeness.set_seq1((pronunciations((word,)) or [()])[0])
            return -likeness.ratio() % 1 or 1  # The same sounds are no look-alike.

        near = self._chance.random() < 0.75
        words[at] = self._any(sorted(pool, key=unlike)[:6] if near else things)
        text = " ".join(words)
        return self._said("look-alike", intent_filter, self._speak(text), text)

    def _own_words(self, texts: Sequence[str]) -> Scene:
        """Short ones are favoured, as children's are."""
        text = min((self._any(texts) for _ in range(2)), key=len)
        for _ in range(4):  # Most of them belong to one moment.
            intent_filter = listening_at(self._any(_ASKING))
            if isinstance(hear_text(content().grammar, intent_filter, text), Understood):
                break
        return self._said("own words", intent_filter, self._speak(text), text)

    def _talk_alone(self) -> Iterator[Scene]:
        """A sentence just after a question, or one after another."""
        chance = self._chance
        sounds = [("talk", each.samples) for each in self._sentences]
        sounds += [("talk", self._sentence(synthetic=True)) for _ in range(120)]
        sounds += [("talk", self._running_talk(4, synthetic=each < 10)) for each in range(30)]
        for kind, samples in (*sounds, *self._long, *self._long):
            heard = (
                self._in_a_room(samples, clean=0.6, television=0)
                if chance.random() < 0.4
                else samples
            )
            yield Scene(kind, listening_at(self._any(_ASKING)), heard, None, None, "")

    def _running_talk(self, count: int, *, synthetic: bool = False) -> Samples:
        gaps = (silence(self._chance.uniform(0.1, 1.2)) for _ in range(count))
        return np.concatenate([x for gap in gaps for x in (self._sentence(synthetic), gap)])

    def _sentence(self, synthetic: bool) -> Samples:
        """Synthetic voices talk too, or the fit would learn that they are always meant for it."""
        spoken = self._any(self._sentences)
        samples, words = spoken.cut(0, len(spoken.words))
        return at_level(self._speak(" ".join(words)) if synthetic else samples)

    def _speak(self, text: str) -> Samples:
        chance = self._chance
        manner = self._any([*Manner, Manner.STAMMER]) if chance.random() < 0.12 else None
        samples = speak(text + self._any("..!?"), self._any(VOICES), manner)
        return resample(samples, RATE * chance.uniform(0.95, 1.08))

    def _said(
        self,
        kind: str,
        intent_filter: IntentFilter,
        samples: Samples,
        text: str,
        room: tuple[float, float] | None = None,
    ) -> Scene:
        """Its meaning is whatever the text would mean if it were typed."""
        typed = hear_text(content().grammar, intent_filter, text)
        is_meant = isinstance(typed, Understood) and (typed.loose or typed.text == text)
        meaning = (typed.intent, frozenset(typed.slots.items())) if is_meant else None
        before = silence(self._chance.uniform(1, 3) if kind == "television" else 0.6)
        if self._chance.random() < 0.05:  # Somebody was talking, or she was.
            before = np.concatenate((before, self._running_talk(1), before))
        whole = np.concatenate((before, at_level(samples), silence(1)))
        is_aside = isinstance(typed, Talk) and kind in ("own words", "command", "assistant")
        said = None if is_aside else (len(before) / RATE, (len(before) + len(samples)) / RATE)
        clean = {"own words": 0.75, "look-alike": 0.6, "other word": 0.6}.get(kind, 0.3)
        heard = self._in_a_room(whole, *(room or (clean, 0.1)))
        return Scene(kind, intent_filter, heard, said, meaning, text)

    def _in_a_room(self, samples: Samples, clean: float, television: float) -> Samples:
        chance, length = self._chance, len(samples)
        if chance.random() < television:
            level = active_level(samples) * gain(-chance.uniform(8, 18))
            samples = samples + rooms.stretch(self._talk, length, chance) * level
        is_clean = chance.random() < clean
        if not is_clean or chance.random() < 0.4:
            rt60 = chance.uniform(0.2, 0.4) if is_clean else chance.uniform(0.35, 0.8)
            direct = chance.uniform(-2, 6) if is_clean else chance.uniform(-10, 0)
            samples = convolve(samples, rooms.response(rt60, direct, chance))[:length]
        is_quiet = is_clean or chance.random() < 0.35
        below = chance.uniform(25, 80) if is_quiet else chance.uniform(9, 20)
        noise = rooms.stretch(self._steady, length, chance) * SPEECH_LEVEL * gain(-below)
        return np.asarray(at_level(samples) + noise, np.float32)

    def _any(self, items: Sequence[_T]) -> _T:
        return items[self._chance.integers(len(items))]
