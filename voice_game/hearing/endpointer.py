"""Decodes an utterance while it is said, and decides when it has ended."""

from dataclasses import replace

from voice_game.core.events import Clap, Command, Miss, Recognition, Talk, Understood, Unsure
from voice_game.hearing.attention import CLATTER, Attention, RecentCommand
from voice_game.hearing.conditioning import LOOK_AHEAD, Conditioning
from voice_game.hearing.confidence import AT_ONCE, Circumstances, ConfidenceScorer, Verdict
from voice_game.hearing.decoder_grammar import DecoderGrammar
from voice_game.hearing.evidence import gather
from voice_game.hearing.explanation import Explanation, alternatives_in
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

    @property
    def heard_only_the_room(self) -> bool:
        return self._utterance.is_faint and not is_deliberate(self._utterance)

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

    def conclude(self, verdict: Verdict) -> tuple[Recognition | Clap | None, str]:
        """The event, if there is one, and the reason for it."""
        heard, utterance, phrases = verdict.heard, self._utterance, self._phrases
        if isinstance(heard, Command) or (isinstance(heard, Unsure) and is_deliberate(utterance)):
            self._attention.note_command(heard, phrases, utterance)
            return heard, verdict.reason
        picking, alone = phrases.intent_filter.any_sound, self._attention.stands_alone(utterance)
        clapped = is_clapping(utterance) or self._is_noise_in_reply()
        self._attention.note_other(utterance)
        if clapped and (picking or (alone and phrases.is_awake)):
            return Clap(), "it was short and sudden, with no voice in it"
        if clapped:
            return None, "it was like a clap, but one noise among others, or made in its sleep"
        if picking and is_deliberate(utterance):
            return Miss(heard.text), "any noise that stands out is an answer here"
        if picking:
            return None, "it was too quiet to be a deliberate noise"
        if not isinstance(heard, Talk) and is_spoken(utterance):
            return Miss(heard.text), verdict.reason
        overruled = "" if isinstance(heard, Talk) else "; but it was too quiet, or was no voice"
        return Talk(heard.text) if heard.text else None, verdict.reason + overruled

    def explain(self, verdict: Verdict, reason: str) -> Explanation:
        utterance, alternatives = self._utterance, tuple(alternatives_in(verdict.evidence))
        level = max(utterance.loudness - utterance.noise, 0)
        return Explanation(utterance.age, utterance.pause, level, alternatives, reason)

    def _weigh(self) -> Verdict:
        verdict = self._weigh_words()
        if not isinstance(verdict.heard, Understood) and self._is_noise_in_reply():
            return replace(verdict, wait=max(verdict.wait, CLATTER))
        return verdict

    def _is_noise_in_reply(self) -> bool:
        return self._attention.answers_promptly(self._utterance) and is_burst(self._utterance)

    def _weigh_words(self) -> Verdict:
        follows = self._follows
        if self._utterance.is_faint:
            return self._no_words("it was too brief, or too near the room's level, to be a word")
        if follows and follows.drowns(self._utterance):
            return self._no_words("it was far quieter than the command just before it")
        if is_clapping(self._utterance):
            alone = self._attention.stands_alone(self._utterance)
            return self._no_words("it was clapping", CLATTER if alone else AT_ONCE)
        return self._score_after(follows) if follows else self._score()

    def _no_words(self, reason: str, wait: float = AT_ONCE) -> Verdict:
        self._transcriber.abandon()
        return Verdict(Talk(), wait, reason)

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
        reason = "it repeats the command just before it, or is too late to change it"
        return replace(verdict, heard=Talk(heard.text), reason=reason)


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
