"""The listener's work on one utterance: when it has ended, and what to make of it."""

from voice_game.core.events import Clap, Heard
from voice_game.hearing.attention import CLATTER, Attention, Command
from voice_game.hearing.evidence import gather
from voice_game.hearing.front_end import Frame
from voice_game.hearing.judge import AT_ONCE, Judge, Setting, Verdict
from voice_game.hearing.phrases import Phrases
from voice_game.hearing.sounds import is_burst, is_clapping, is_deliberate, is_spoken
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import Utterance

_LONGEST = 7.0  # Seconds. A television never stops.
_LONGEST_PICK = 2.0


class Attempt:
    def __init__(
        self, utterance: Utterance, phrases: Phrases, attention: Attention, caution: float
    ) -> None:
        self._utterance = utterance
        self._phrases = phrases
        self._attention = attention
        self._caution = caution
        self._follows = attention.fresh_command()
        self._transcriber = Transcriber(utterance)
        self._verdict: Verdict | None = None

    def listen(self, phrases: Phrases) -> None:
        self._phrases, self._verdict = phrases, None

    def abandon(self) -> None:
        self._transcriber.abandon()

    def add(self, frame: Frame) -> Verdict | None:
        """The verdict, once the utterance is over."""
        utterance = self._utterance
        utterance.add(frame)
        picking = self._phrases.listening.any_sound
        too_long = utterance.length >= (_LONGEST_PICK if picking else _LONGEST)
        if utterance.pause < AT_ONCE and not too_long:
            self._verdict = None
            phrases = self._follows.phrases if self._follows else self._phrases
            self._transcriber.keep_up(phrases.decoder)
            return None
        self._verdict = self._verdict or self._weigh()
        over = too_long or picking or utterance.pause >= self._verdict.wait
        return self._verdict if over else None

    def conclude(self, verdict: Verdict) -> Heard | Clap | None:
        heard, utterance, phrases = verdict.heard, self._utterance, self._phrases
        picking = phrases.listening.any_sound
        if heard.intent and (heard.sure or is_deliberate(utterance)):
            self._attention.note_command(heard, phrases, utterance)
            return heard
        alone = self._attention.stands_alone(utterance)
        clapped = is_clapping(utterance) or self._is_noise_in_reply()
        self._attention.note_other(utterance)
        if clapped:
            return Clap() if picking or (alone and phrases.is_awake) else None
        if picking:
            return Heard(heard.text, sure=False) if is_deliberate(utterance) else None
        if not heard.sure and is_spoken(utterance):
            return Heard(heard.text, sure=False)
        return Heard(heard.text) if heard.text else None

    def _weigh(self) -> Verdict:
        verdict = self._weigh_words()
        if verdict.heard.intent is None and self._is_noise_in_reply():
            return Verdict(verdict.heard, max(verdict.wait, CLATTER))
        return verdict

    def _is_noise_in_reply(self) -> bool:
        return self._attention.answers_promptly(self._utterance) and is_burst(self._utterance)

    def _weigh_words(self) -> Verdict:
        follows = self._follows
        if self._utterance.is_faint or (follows and follows.drowns(self._utterance)):
            self._transcriber.abandon()
            return Verdict(Heard(""), AT_ONCE)
        if is_clapping(self._utterance):
            self._transcriber.abandon()
            alone = self._attention.stands_alone(self._utterance)
            return Verdict(Heard(""), CLATTER if alone else AT_ONCE)
        return self._judge_after(follows) if follows else self._judge()

    def _judge(self) -> Verdict:
        utterance, phrases = self._utterance, self._phrases
        judge = Judge(phrases, self._attention.setting(utterance), self._caution)
        hypotheses = self._transcriber.finish(phrases.decoder)
        evidence = gather(hypotheses, utterance, phrases)
        verdict = judge.weigh(evidence)
        if not judge.wants_second_opinion(evidence, verdict.heard):
            return verdict
        hypotheses = [*hypotheses, *self._transcriber.finish(phrases.answer_decoder)]
        return judge.weigh(gather(hypotheses, utterance, phrases))

    def _judge_after(self, command: Command) -> Verdict:
        joined = self._judge_afterthought(command)
        if joined and joined.heard.intent:
            return joined
        alone = self._judge()
        return joined if joined and alone.heard.intent in (None, command.heard.intent) else alone

    def _judge_afterthought(self, command: Command) -> Verdict | None:
        """The verdict, if these words repeat, extend or correct the command just before them."""
        hypotheses = self._transcriber.finish(command.phrases.decoder)
        earlier = tuple(command.heard.text.split())
        evidence = gather(hypotheses, self._utterance, command.phrases, earlier)
        verdict = Judge(command.phrases, Setting(), self._caution).weigh(evidence)
        heard, listening = verdict.heard, self._phrases.listening
        if heard.intent != command.heard.intent:
            return None
        # If the same question is now put to the next player, this must not be their answer.
        same_question = listening.expected <= command.phrases.listening.expected
        too_late = same_question and self._attention.turn != command.turn
        is_news = heard.slots != command.heard.slots or (heard.sure and not command.heard.sure)
        if is_news and heard.intent in listening.intents and not too_late:
            return verdict
        return Verdict(Heard(heard.text), verdict.wait)
