"""The opinions that are asked after the first, each only while the others leave a doubt."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from voice_game.audio.samples import FRAME_SECONDS, Samples
from voice_game.core.events import Recognition
from voice_game.core.turn import IntentFilter
from voice_game.hearing import network, phones
from voice_game.hearing.conditioning import Conditioning, dithered
from voice_game.hearing.evidence import Evidence, Opinion
from voice_game.hearing.open_vocabulary import OpenVocabulary, Sentences, read_sentences
from voice_game.hearing.recognisers import UNKNOWN, Decoder, Hypothesis, Recogniser, TimedWord
from voice_game.language.free_speech.analysis import Analysis
from voice_game.language.grammar import Grammar
from voice_game.language.text import hear_text
from voice_game.language.words import Words

_BEFORE, _AFTER = 40, 30  # Frames kept around the loudest voice. The rest is somebody else's.
_LONGEST = 300  # Frames. Nobody says so much to the speaker in one breath.
_SUGGESTED = 3


class Opinions:
    def __init__(
        self, grammar: Grammar, recogniser: Recogniser, sentences: Sentences | None = None
    ) -> None:
        self._grammar = grammar
        self._recogniser = recogniser
        self._sentences = sentences

    @cached_property
    def _open_vocabulary(self) -> OpenVocabulary:
        sentences = self._sentences or read_sentences(self._grammar.weights.parent)
        return OpenVocabulary(self._grammar, self._recogniser, sentences)

    def prepare(self, intent_filter: IntentFilter) -> None:
        """Build what is slow to build now, and not while somebody waits for an answer."""
        if not self._recogniser.stand_in:
            self._open_vocabulary.decoder(intent_filter)

    def ask(self, evidence: Evidence, intent_filter: IntentFilter) -> Iterator[Opinion]:
        """Each step adds one to the evidence, which already holds the first."""
        yield Opinion.FIRST
        utterance = evidence.utterance
        loud = np.flatnonzero(utterance.loudest_voice())
        if not loud.size or loud[-1] - loud[0] > _LONGEST:
            return
        start, end = max(int(loud[0]) - _BEFORE, 0), int(loud[-1]) + _AFTER
        samples = Conditioning(utterance).samples(start, end)
        denoised, evidence.phones = network.run(samples)
        _suggest(evidence, evidence.phones)
        yield Opinion.PHONES

        def decode(decoder: Decoder, sound: Samples) -> list[Hypothesis]:
            decoder.feed(sound)
            return [_later(hypothesis, start * FRAME_SECONDS) for hypothesis in decoder.finish()]

        evidence.add(Opinion.DENOISED, decode(evidence.phrases.command_decoder, dithered(denoised)))
        yield Opinion.DENOISED
        if self._recogniser.stand_in:  # It would take seconds over so many words.
            return
        vocabulary = self._open_vocabulary
        reader = None if evidence.earlier else self._reader(intent_filter)
        # Not denoised: among so many words, the mask's damage costs more than the noise does.
        evidence.add(Opinion.OPEN, decode(vocabulary.use(intent_filter), samples), reader)
        evidence.new_pairs = vocabulary.new_pairs(evidence.words)
        evidence.labels = self._labels(evidence.words, intent_filter)
        yield Opinion.OPEN

    def _labels(self, words: Words, intent_filter: IntentFilter) -> dict[str, float]:
        parser, known = self._grammar.parser(intent_filter), (w for w in words if w != UNKNOWN)
        return Analysis(parser, intent_filter, self._grammar.weights, tuple(known)).probabilities

    def _reader(self, intent_filter: IntentFilter) -> Callable[[str], Recognition]:
        return lambda text: hear_text(self._grammar, intent_filter, text)


def _suggest(evidence: Evidence, heard: Samples) -> None:
    """An accent or noise can push the answer out of the recogniser's list altogether."""
    answers = () if evidence.earlier else evidence.phrases.plain_answers
    fits = dict(zip(answers, phones.fits(heard, answers), strict=True))
    best = sorted(fits, key=lambda answer: -fits[answer])[:_SUGGESTED]
    evidence.suggested = [*filter(None, map(evidence.candidate_for, best))]


def _later(hypothesis: Hypothesis, seconds: float) -> Hypothesis:
    words = (
        TimedWord(text, start + seconds, end + seconds) for text, start, end in hypothesis.words
    )
    return Hypothesis(tuple(words), hypothesis.score)
