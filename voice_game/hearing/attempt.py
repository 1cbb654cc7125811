"""The listener's work on one utterance: when it has ended, and what to make of it."""

from voice_game.core.events import Clap, Heard
from voice_game.hearing.attention import Attention, Command
from voice_game.hearing.evidence import Evidence, gather
from voice_game.hearing.front_end import Frame
from voice_game.hearing.judge import AT_ONCE, Judge, Setting, Verdict
from voice_game.hearing.phrases import Phrases
from voice_game.hearing.sounds import is_clapping, is_deliberate, is_spoken
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import Utterance

_LONGEST = 7.0  # Seconds. A television never stops.
_LONGEST_PICK = 2.0
_ALONE = 2.0  # Seconds without talk, before a sound that may be meant for the speaker.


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
        self._evidence = Evidence((), (), 0.0, 0.0, 0.0)
        self._verdict: Verdict | None = None

    def listen(self, phrases: Phrases) -> None:
        self._phrases, self._verdict = phrases, None

    def abandon(self) -> None:
        self._transcriber.abandon()

    def ends_with(self, frame: Frame) -> bool:
        utterance = self._utterance
        utterance.add(frame)
        picking = self._phrases.listening.any_sound
        too_long = utterance.length >= (_LONGEST_PICK if picking else _LONGEST)
        if utterance.pause < AT_ONCE and not too_long:
            self._verdict = None
            self._transcriber.keep_up((self._follows or self).phrases.decoder)
            return False
        self._verdict = self._verdict or self._afterthought() or self._judge()
        return too_long or picking or utterance.pause >= self._verdict.wait

    @property
    def phrases(self) -> Phrases:
        return self._phrases

    def conclude(self) -> Heard | Clap | None:
        assert self._verdict
        heard, utterance = self._verdict.heard, self._utterance
        setting = self._attention.setting(utterance)
        alone = setting.quiet_before >= _ALONE
        picking = self._phrases.listening.any_sound
        if (picking or alone) and self._phrases.is_awake and is_clapping(utterance):
            return Clap()
        if heard.intent:
            self._attention.note_command(heard, self._phrases, utterance)
            return heard
        self._attention.note_talk(utterance, self._evidence.voice)
        if picking:
            return Heard(heard.text, sure=False) if is_deliberate(utterance) else None
        if alone and self._was_addressed(setting):
            return Heard(heard.text, sure=False)
        return heard if heard.text else None

    def _was_addressed(self, setting: Setting) -> bool:
        judge = Judge(self._phrases, setting, self._caution)
        words = self._evidence.words
        if not self._phrases.is_awake:
            return False
        if len(words) > 1 and self._phrases.begins_answer(words[:2]) and self._evidence.voice < 1.2:
            return True
        return judge.may_be_short_answer(self._evidence) and is_spoken(self._utterance)

    def _judge(self) -> Verdict:
        utterance, phrases = self._utterance, self._phrases
        judge = Judge(phrases, self._attention.setting(utterance), self._caution)
        hypotheses = self._transcriber.finish(phrases.decoder)
        self._evidence = gather(hypotheses, utterance, phrases)
        verdict = judge.weigh(self._evidence)
        if not judge.wants_second_opinion(self._evidence, verdict.heard):
            return verdict
        second_opinion = self._transcriber.finish(phrases.answer_decoder)
        self._evidence = gather([*hypotheses, *second_opinion], utterance, phrases)
        return judge.weigh(self._evidence)

    def _afterthought(self) -> Verdict | None:
        """The verdict on words that repeat, extend or correct the command just before them."""
        command: Command | None = self._follows
        if not command:
            return None
        hypotheses = self._transcriber.finish(command.phrases.decoder)
        earlier = tuple(command.heard.text.split())
        self._evidence = gather(hypotheses, self._utterance, command.phrases, earlier)
        verdict = Judge(command.phrases, Setting(), self._caution).weigh(self._evidence)
        heard = verdict.heard
        if heard.intent != command.heard.intent:
            return None
        listening = self._phrases.listening
        answered = self._attention.turn != command.turn
        is_news = heard.slots != command.heard.slots or heard.sure > command.heard.sure
        if is_news and heard.intent in listening.intents - (listening.expected if answered else set()):
            return verdict
        return Verdict(Heard(heard.text), verdict.wait)
