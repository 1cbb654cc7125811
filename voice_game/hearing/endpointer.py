"""Decodes an utterance while it is said, and decides when it has ended."""

from voice_game.core.events import Clap, Command, Miss, Recognition, Talk, Understood, Unsure
from voice_game.hearing.attention import CLATTER, Attention, RecentCommand
from voice_game.hearing.conditioning import LOOK_AHEAD, Conditioning
from voice_game.hearing.confidence import AT_ONCE, Circumstances, ConfidenceScorer, Verdict
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.evidence import gather
from voice_game.hearing.recognisers import Decoder, Hypothesis
from voice_game.hearing.sounds import is_burst, is_clapping, is_deliberate, is_spoken
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.vad import Frame

_LONGEST = 7.0  # Seconds. A television never stops.
_LONGEST_PICK = 2.0

_FIRST_FRAMES = 12  # Of sound, from which its level is judged.
_STEP = 5  # Frames given to the decoder at a time.


class Endpointer:
    def __init__(
        self, utterance: Utterance, phrases: DecoderGrammar, attention: Attention, caution: float
    ) -> None:
        self._utterance = utterance
        self._phrases = phrases
        self._attention = attention
        self._caution = caution
        self._follows = attention.fresh_command()
        self._transcriber = Transcriber(utterance)
        self._verdict: Verdict | None = None

    def listen(self, phrases: DecoderGrammar) -> None:
        self._phrases, self._verdict = phrases, None

    def abandon(self) -> None:
        self._transcriber.abandon()

    def add(self, frame: Frame) -> Verdict | None:
        """The verdict, once the utterance is over."""
        utterance = self._utterance
        utterance.add(frame)
        picking = self._phrases.intent_filter.any_sound
        too_long = utterance.length >= (_LONGEST_PICK if picking else _LONGEST)
        if utterance.pause < AT_ONCE and not too_long:
            self._verdict = None
            phrases = self._follows.phrases if self._follows else self._phrases
            self._transcriber.keep_up(phrases.decoder)
            return None
        self._verdict = self._verdict or self._weigh()
        over = too_long or picking or utterance.pause >= self._verdict.wait
        return self._verdict if over else None

    def conclude(self, verdict: Verdict) -> Recognition | Clap | None:
        heard, utterance, phrases = verdict.heard, self._utterance, self._phrases
        picking = phrases.intent_filter.any_sound
        if isinstance(heard, Command) or (isinstance(heard, Unsure) and is_deliberate(utterance)):
            self._attention.note_command(heard, phrases, utterance)
            return heard
        alone = self._attention.stands_alone(utterance)
        clapped = is_clapping(utterance) or self._is_noise_in_reply()
        self._attention.note_other(utterance)
        if clapped:
            return Clap() if picking or (alone and phrases.is_awake) else None
        if picking:
            return Miss(heard.text) if is_deliberate(utterance) else None
        if not isinstance(heard, Talk) and is_spoken(utterance):
            return Miss(heard.text)
        return Talk(heard.text) if heard.text else None

    def _weigh(self) -> Verdict:
        verdict = self._weigh_words()
        if not isinstance(verdict.heard, Understood) and self._is_noise_in_reply():
            return Verdict(verdict.heard, max(verdict.wait, CLATTER))
        return verdict

    def _is_noise_in_reply(self) -> bool:
        return self._attention.answers_promptly(self._utterance) and is_burst(self._utterance)

    def _weigh_words(self) -> Verdict:
        follows = self._follows
        if self._utterance.is_faint or (follows and follows.drowns(self._utterance)):
            self._transcriber.abandon()
            return Verdict(Talk(), AT_ONCE)
        if is_clapping(self._utterance):
            self._transcriber.abandon()
            alone = self._attention.stands_alone(self._utterance)
            return Verdict(Talk(), CLATTER if alone else AT_ONCE)
        return self._score_after(follows) if follows else self._score()

    def _score(self) -> Verdict:
        utterance, phrases = self._utterance, self._phrases
        scorer = ConfidenceScorer(phrases, self._attention.circumstances(utterance), self._caution)
        hypotheses = self._transcriber.finish(phrases.decoder)
        evidence = gather(hypotheses, utterance, phrases)
        verdict = scorer.weigh(evidence)
        if not scorer.wants_second_opinion(evidence, verdict.heard):
            return verdict
        hypotheses = [*hypotheses, *self._transcriber.finish(phrases.answer_decoder)]
        return scorer.weigh(gather(hypotheses, utterance, phrases))

    def _score_after(self, command: RecentCommand) -> Verdict:
        joined = self._score_afterthought(command)
        if joined and isinstance(joined.heard, Understood):
            return joined
        alone = self._score()
        is_other = (
            isinstance(alone.heard, Understood) and alone.heard.intent != command.heard.intent
        )
        return joined if joined and not is_other else alone

    def _score_afterthought(self, command: RecentCommand) -> Verdict | None:
        """The verdict, if these words repeat, extend or correct the command just before them."""
        hypotheses = self._transcriber.finish(command.phrases.decoder)
        earlier = tuple(command.heard.text.split())
        evidence = gather(hypotheses, self._utterance, command.phrases, earlier)
        verdict = ConfidenceScorer(command.phrases, Circumstances(), self._caution).weigh(evidence)
        heard, intent_filter = verdict.heard, self._phrases.intent_filter
        if not isinstance(heard, Understood) or heard.intent != command.heard.intent:
            return None
        # If the same question is now put to the next player, this must not be their answer.
        same_question = intent_filter.expected <= command.phrases.intent_filter.expected
        too_late = same_question and self._attention.turn != command.turn
        is_surer = isinstance(heard, Command) and isinstance(command.heard, Unsure)
        is_news = heard.slots != command.heard.slots or is_surer
        if is_news and heard.intent in intent_filter.intents and not too_late:
            return verdict
        return Verdict(Talk(heard.text), verdict.wait)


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
