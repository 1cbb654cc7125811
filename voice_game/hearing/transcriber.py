"""Decodes an utterance while it is being said."""

from voice_game.hearing.conditioning import LOOK_AHEAD, Conditioning
from voice_game.hearing.recognisers import Decoder, Hypothesis
from voice_game.hearing.utterance import Utterance

_FIRST_FRAMES = 12  # Of sound, from which its level is judged.
_STEP = 5  # Frames given to the decoder at a time.


class Transcriber:
    def __init__(self, utterance: Utterance) -> None:
        self._utterance = utterance
        self._decoder: Decoder | None = None
        self._fed = 0
        self._conditioning: Conditioning

    def keep_up(self, decoder: Decoder) -> None:
        """Decode what has come so far, so that little is left to do when the talker stops."""
        utterance = self._utterance
        if utterance.sound_until - utterance.onset >= _FIRST_FRAMES:
            self._feed(decoder, (len(utterance.frames) - LOOK_AHEAD) // _STEP * _STEP)

    def finish(self, decoder: Decoder) -> list[Hypothesis]:
        """What has been said so far. If more comes, it is decoded again from its start."""
        self._feed(decoder, len(self._utterance.frames))
        self._decoder = None
        return decoder.finish()

    def abandon(self) -> None:
        if self._decoder:
            self._decoder.abandon()
        self._decoder = None

    def _feed(self, decoder: Decoder, end: int) -> None:
        if decoder is not self._decoder or self._conditioning.is_stale():
            self.abandon()
            self._decoder, self._fed = decoder, 0
            self._conditioning = Conditioning(self._utterance)
        if end > self._fed:
            decoder.feed(self._conditioning.samples(self._fed, end))
            self._fed = end
