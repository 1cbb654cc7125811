"""The opinions that are asked after the first, each only while the others leave a doubt."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.samples import FRAME, FRAME_SECONDS, Samples
from voice_game.core.events import Recognition
from voice_game.core.turn import IntentFilter
from voice_game.hearing import network, phones
from voice_game.hearing.conditioning import Conditioning, dithered
from voice_game.hearing.decoder_grammar import Moment
from voice_game.hearing.evidence import Evidence, Opinion
from voice_game.hearing.learnt import matching
from voice_game.hearing.learnt.opinion import likenesses
from voice_game.hearing.open_vocabulary import OpenVocabulary, Sentences, read_sentences
from voice_game.hearing.recognisers import UNKNOWN, Decoder, Hypothesis, Recogniser, TimedWord
from voice_game.language.free_speech.analysis import Analysis
from voice_game.language.grammar import Grammar
from voice_game.language.text import hear_text
from voice_game.language.words import Words

# Frames before and after the loudest voice.
_HEARD = (40, 30)  # What is further off is somebody else's,
_NEAR = (20, 20)  # and so is this, unless she is using her own words.
_SURELY_HERS = (10, 12)
_LONGEST = 300  # Frames. Nobody says so much to the speaker in one breath.
_STEPS_A_FRAME = FRAME_SECONDS / network.STEP_SECONDS
_SUGGESTED = 3
_PHONES_WEIGHT = 0.5  # Beside Vosk's, in ranking the open vocabulary's hypotheses.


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

    def prepare(self, moment: Moment) -> None:
        """Build what is slow to build now, and not while somebody waits for an answer."""
        network.weights()
        matching.prepare(moment.intent_filter.voices)
        phrases = moment.phrases
        _ = phrases.decoder, phrases.command_decoder, phrases.everyday_words
        if not self._recogniser.stand_in:
            self._open_vocabulary.decoder(moment.intent_filter)

    def ask(self, evidence: Evidence, intent_filter: IntentFilter) -> Iterator[Opinion]:
        """Each step adds one to the evidence, which already holds the first."""
        if (voices := intent_filter.voices) and (said := evidence.example):
            evidence.likenesses = likenesses(said, voices, evidence.phrases, evidence.earlier)
        utterance = evidence.utterance
        loud = np.flatnonzero(utterance.loudest_voice())
        is_last = not loud.size or loud[-1] - loud[0] > _LONGEST
        if is_last or not self._recogniser.stand_in:  # With no alternatives, it is always sure.
            yield Opinion.FIRST
        if is_last:
            return
        heard, near, hers = (_around(loud, margins) for margins in (_HEARD, _NEAR, _SURELY_HERS))
        samples = Conditioning(utterance).samples(heard.start, heard.stop)
        denoised, all_phones = network.run(samples)
        steps = (round((at - heard.start) * _STEPS_A_FRAME) for at in (hers.start, hers.stop))
        evidence.phones = phones.optional_outside(all_phones, slice(*steps))
        _suggest(evidence, evidence.phones)
        yield Opinion.PHONES

        denoised = denoised[(near.start - heard.start) * FRAME :][: len(near) * FRAME]
        decoder = evidence.phrases.command_decoder
        evidence.add(Opinion.DENOISED, _decode(decoder, dithered(denoised), near.start))
        yield Opinion.DENOISED
        if self._recogniser.stand_in:  # It would take seconds over so many words.
            return
        vocabulary = self._open_vocabulary
        reader = None if evidence.earlier else self._reader(intent_filter)
        # Not denoised: among so many words, the mask's damage costs more than the noise does.
        hypotheses = _decode(vocabulary.use(intent_filter), samples, heard.start)
        evidence.add(Opinion.OPEN, _rescored(hypotheses, evidence.phones), reader)
        evidence.novelty = vocabulary.novelty
        evidence.analysis = self._analysis(evidence.words, intent_filter)
        yield Opinion.OPEN

    def _analysis(self, words: Words, intent_filter: IntentFilter) -> Analysis:
        parser, known = self._grammar.parser(intent_filter), (w for w in words if w != UNKNOWN)
        return Analysis(parser, intent_filter, self._grammar.weights, tuple(known))

    def _reader(self, intent_filter: IntentFilter) -> Callable[[str], Recognition]:
        return lambda text: hear_text(self._grammar, intent_filter, text)


def _suggest(evidence: Evidence, heard: Samples) -> None:
    """An accent or noise can push the answer, or its rival, out of the recogniser's list."""
    answers = () if evidence.earlier else evidence.phrases.plain_answers
    evidence.suggested = [*filter(None, map(evidence.candidate_for, _best_fits(heard, answers)))]
    if evidence.phrases.one_word_answers:
        evidence.sound_alikes = _best_fits(heard, evidence.phrases.everyday_words)


def _best_fits(heard: Samples, phrases: Sequence[Words]) -> list[Words]:
    fits = dict(zip(phrases, phones.fits(heard, phrases), strict=True))
    return sorted(fits, key=lambda phrase: -fits[phrase])[:_SUGGESTED]


def _around(frames: NDArray[np.intp], margins: tuple[int, int]) -> range:
    return range(max(int(frames[0]) - margins[0], 0), int(frames[-1]) + margins[1])


def _decode(decoder: Decoder, samples: Samples, first_frame: int) -> list[Hypothesis]:
    """The words are timed from the start of the utterance."""
    decoder.feed(samples)
    late = first_frame * FRAME_SECONDS
    return [
        Hypothesis(tuple(TimedWord(w.text, w.start + late, w.end + late) for w in words), score)
        for words, score in decoder.finish()
    ]


def _rescored(hypotheses: list[Hypothesis], heard: Samples) -> list[Hypothesis]:
    fits = phones.fits(heard, [tuple(word.text for word in each.words) for each in hypotheses])
    return [
        Hypothesis(each.words, each.score + _PHONES_WEIGHT * (fit - max(fits)))
        for each, fit in zip(hypotheses, fits, strict=True)
    ]
