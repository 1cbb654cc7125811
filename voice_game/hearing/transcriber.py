"""Decodes an utterance while it is being said, and has the words judged once it stops."""

from voice_game.hearing.conditioning import Conditioning
from voice_game.hearing.decision import Judge, Verdict
from voice_game.hearing.decoder_grammar import Moment
from voice_game.hearing.evidence import Evidence, Opinion
from voice_game.hearing.features import Circumstances
from voice_game.hearing.recognisers import Decoder
from voice_game.hearing.utterance import Utterance
from voice_game.language.words import Words

_FIRST_FRAMES = 12  # Of sound, from which its level is judged.
_STEP = 5  # Frames given to the decoder at a time.


class Transcriber:
    def __init__(self, utterance: Utterance, judge: Judge) -> None:
        self.utterance = utterance
        self._judge = judge
        self._decoder: Decoder | None = None
        self._fed = 0
        self._conditioning: Conditioning

    def keep_up(self, moment: Moment) -> None:
        """Decode what has come so far, so that little is left to do when the talker stops."""
        utterance = self.utterance
        if utterance.sound_until - utterance.onset >= _FIRST_FRAMES:
            self._feed(moment.phrases.decoder, len(utterance.frames) // _STEP * _STEP)

    def verdict(self, moment: Moment, around: Circumstances, earlier: Words = ()) -> Verdict:
        """On what has been said so far. If more comes, it is decoded again from its start."""
        return self._judge.verdict(self._finish(moment, earlier), around, moment.intent_filter)

    def glance(self, moment: Moment, around: Circumstances) -> Verdict | None:
        """With no verdict, the next is just what it would have been without this."""
        if not self._judge.glances:
            return None
        verdict = self._judge.glance(self._finish(moment), around, moment.intent_filter)
        if verdict is None:  # Start again, but with the same conditioning.
            self._decoder, self._fed = moment.phrases.decoder, 0
        return verdict

    def abandon(self) -> None:
        if self._decoder:
            self._decoder.abandon()
        self._decoder = None

    def _finish(self, moment: Moment, earlier: Words = ()) -> Evidence:
        decoder = moment.phrases.decoder
        self._feed(decoder, len(self.utterance.frames))
        self._decoder = None
        evidence = Evidence(self.utterance, moment.phrases, earlier)
        evidence.add(Opinion.FIRST, decoder.finish())
        return evidence

    def _feed(self, decoder: Decoder, end: int) -> None:
        if decoder is not self._decoder or self._conditioning.is_stale():
            self.abandon()
            self._decoder, self._fed = decoder, 0
            self._conditioning = Conditioning(self.utterance)
        if end > self._fed:
            decoder.feed(self._conditioning.samples(self._fed, end))
            self._fed = end
