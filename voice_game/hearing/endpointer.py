"""Decodes an utterance while it is said, and decides when it has ended."""

from dataclasses import replace

from voice_game.core.events import (
    Audible,
    Clap,
    Command,
    Miss,
    Noise,
    Remark,
    Talk,
    Understood,
    Unsure,
)
from voice_game.core.turn import Lesson
from voice_game.hearing.attention import CLATTER, Attention, RecentCommand
from voice_game.hearing.conditioning import Conditioning
from voice_game.hearing.decision import AT_ONCE, Judge, Verdict
from voice_game.hearing.decoder_grammar import Moment
from voice_game.hearing.evidence import UNMISTAKABLE, Evidence, Opinion
from voice_game.hearing.explanation import Explanation, alternatives_in
from voice_game.hearing.features import Circumstances
from voice_game.hearing.learnt.attempts import ATTEMPT_PAUSE, attempt_in
from voice_game.hearing.recognisers import Decoder, Hypothesis
from voice_game.hearing.sounds import is_burst, is_clapping, is_deliberate, is_spoken
from voice_game.hearing.soundscape import Source
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.vad import Frame
from voice_game.language.words import Words, is_sentence

_LONGEST = 7.0  # Seconds. A television never stops.
_LONGEST_PICK = 2.0
_LONGEST_CALL = 2.0  # One that has just begun over it is not cut in two.

_LIKELY = 0.35  # For a command in a lesson, where none can be checked.
_WORTH_A_GUESS = 0.3  # The probability of a name.

_FIRST_FRAMES = 12  # Of sound, from which its level is judged.
_STEP = 5  # Frames given to the decoder at a time.


class Endpointer:
    def __init__(
        self, utterance: Utterance, moment: Moment, attention: Attention, judge: Judge
    ) -> None:
        self._utterance = utterance
        self._moment = moment
        self._attention = attention
        self._judge = judge
        self._follows = attention.fresh_command()
        self._transcriber = Transcriber(utterance)
        self._verdict: Verdict | None = None
        self._call: tuple[Verdict, int] | None = None  # With the loudest voice's frames by then.

    def listen(self, moment: Moment) -> None:
        self._moment, self._verdict, self._call = moment, None, None

    def abandon(self) -> None:
        self._transcriber.abandon()

    @property
    def heard_only_the_room(self) -> bool:
        return self._utterance.is_faint and not is_deliberate(self._utterance)

    def add(self, frame: Frame) -> Verdict | None:
        """The verdict, once the utterance is over."""
        utterance = self._utterance
        utterance.add(frame)
        picking = self._moment.intent_filter.any_sound
        too_long = utterance.length >= (_LONGEST_PICK if picking else _LONGEST)
        too_long &= utterance.since_louder >= _LONGEST_CALL
        if utterance.pause < AT_ONCE and not too_long:
            self._verdict = None
            moment = self._follows.moment if self._follows else self._moment
            self._transcriber.keep_up(moment.phrases.decoder)
            return None
        self._verdict = self._verdict or self._weigh()
        wait = ATTEMPT_PAUSE if self._moment.intent_filter.lesson else self._verdict.wait
        over = too_long or picking or utterance.pause >= wait
        return self._verdict if over else None

    def conclude(self, verdict: Verdict) -> tuple[Audible | None, str]:
        """The event, if there is one, and the reason for it."""
        heard, utterance, attention = verdict.heard, self._utterance, self._attention
        picking = self._moment.intent_filter.any_sound
        is_hers = not picking or attention.source_of(utterance) is Source.PLAYER
        may_check = is_hers and is_deliberate(utterance) and not self._is_like_a_clap()
        if lesson := self._moment.intent_filter.lesson:
            if (command := _command_in_a_lesson(verdict)) is None:
                return self._as_an_attempt(verdict, lesson)
            heard = command
        if isinstance(heard, Command) or (isinstance(heard, Unsure) and may_check):
            attention.note_command(heard, self._moment, utterance)
            return self._with_example(heard, verdict), verdict.reason
        event, reason = self._as_a_pick(verdict) if picking else self._as_no_command(verdict)
        is_reply = isinstance(event, Clap | Miss | Remark | Noise)
        is_reply &= attention.answers_promptly(utterance) or not picking
        attention.note_other(utterance, tuple(heard.text.split()), is_reply=is_reply)
        return event, reason

    def _with_example(self, heard: Command | Unsure, verdict: Verdict) -> Command | Unsure:
        evidence = verdict.evidence
        is_wanted = self._moment.intent_filter.wants_examples and isinstance(heard, Unsure)
        if is_wanted and evidence and not (evidence.earlier or heard.loose):
            return replace(heard, example=evidence.example)
        return heard

    def _as_an_attempt(self, verdict: Verdict, lesson: Lesson) -> tuple[Audible | None, str]:
        utterance, attention = self._utterance, self._attention
        if self.heard_only_the_room or attention.circumstances(utterance).is_background:
            return None, "it was softer than the players, so it is no example"
        attempt = attempt_in(utterance, lesson, self._moment.intent_filter.voices)
        if not attempt.examples:
            attention.note_other(utterance, (), is_reply=attention.answers_promptly(utterance))
        if (belief := verdict.belief) and belief.candidate and belief.right > _WORTH_A_GUESS:
            attempt = replace(attempt, guess=belief.candidate.heard.slots)
        return attempt, f"it is an attempt at the word being taught; {verdict.reason}"

    def _as_no_command(self, verdict: Verdict) -> tuple[Audible | None, str]:
        heard, utterance, attention = verdict.heard, self._utterance, self._attention
        if self._is_like_a_clap():
            is_hers = attention.source_of(utterance) is Source.PLAYER
            if is_hers and attention.stands_alone(utterance) and self._moment.phrases.is_awake:
                return Clap(), "it was short and sudden, with no voice in it"
            return None, "it was like a clap, but one noise among others, or made in its sleep"
        if not isinstance(heard, Talk) and is_deliberate(utterance):
            return heard, verdict.reason
        overruled = "" if isinstance(heard, Talk) else "; but it was too quiet"
        talk = Talk(heard.text, self._is_word_in_reply(heard.text))
        return talk if talk.text else None, verdict.reason + overruled

    def _is_word_in_reply(self, text: str) -> bool:
        utterance, attention = self._utterance, self._attention
        if is_sentence(text) or not attention.answers_promptly(utterance):
            return False
        is_hers = attention.source_of(utterance) is Source.PLAYER
        return is_hers and utterance.length < _LONGEST_PICK and is_spoken(utterance)

    def _as_a_pick(self, verdict: Verdict) -> tuple[Audible | None, str]:
        text, utterance, attention = verdict.heard.text, self._utterance, self._attention
        if not is_deliberate(utterance):
            return None, "it was too quiet to be a deliberate noise"
        if attention.is_behind_a_pick(utterance):
            return None, "it was far quieter than the noise that has just picked"
        if is_sentence(text) and attention.runs_on_from_a_pick(utterance):
            return Noise(text), "the noise before it was only the start of this sentence"
        if (source := attention.source_of(utterance)) is not Source.PLAYER:
            return Noise(text, busy=source is Source.ROOM), source.value
        if is_sentence(text):
            return Talk(text), "a sentence is no pick"
        if attention.is_too_early(utterance):
            return None, "it began before the option could be heard"
        attention.note_pick(utterance)
        return Clap() if self._is_like_a_clap() else Miss(text), source.value

    def _is_like_a_clap(self) -> bool:
        return is_clapping(self._utterance) or self._is_noise_in_reply()

    def explain(self, verdict: Verdict, reason: str) -> Explanation:
        utterance, alternatives = self._utterance, tuple(alternatives_in(verdict.evidence))
        level = max(utterance.loudness - utterance.noise, 0)
        return Explanation(utterance.age, utterance.pause, level, alternatives, reason)

    def _weigh(self) -> Verdict:
        verdict = self._or_the_earlier_call(self._weigh_words())
        if not isinstance(verdict.heard, Command) and self._is_noise_in_reply():
            return replace(verdict, wait=CLATTER)
        return verdict

    def _or_the_earlier_call(self, verdict: Verdict) -> Verdict:
        """A television that goes on after a whole command does not unsay it."""
        loud, heard = int(self._utterance.loudest_voice().sum()), verdict.heard
        if not isinstance(heard, Understood):
            return self._call[0] if self._call and loud <= self._call[1] else verdict
        is_whole = not heard.loose and len(heard.text.split()) >= UNMISTAKABLE
        self._call = (verdict, loud) if is_whole else None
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
        return self._judged(self._moment, self._attention.circumstances(self._utterance))

    def _judged(self, moment: Moment, around: Circumstances, earlier: Words = ()) -> Verdict:
        evidence = Evidence(self._utterance, moment.phrases, earlier)
        evidence.add(Opinion.FIRST, self._transcriber.finish(moment.phrases.decoder))
        return self._judge.verdict(evidence, around, moment.intent_filter)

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
        earlier = tuple(command.heard.text.split())
        verdict = self._judged(command.moment, Circumstances(awaited=True), earlier)
        heard, intent_filter = verdict.heard, self._moment.intent_filter
        if not isinstance(heard, Understood) or heard.intent != command.heard.intent:
            return None
        # If the same question is now put to the next player, this must not be their answer.
        same_question = intent_filter.expected <= command.moment.intent_filter.expected
        too_late = same_question and self._attention.turn != command.turn
        is_surer = isinstance(heard, Command) and isinstance(command.heard, Unsure)
        is_news = heard.slots != command.heard.slots or is_surer
        if is_news and heard.intent in intent_filter.intents and not too_late:
            return verdict
        reason = "it repeats the command just before it, or is too late to change it"
        return replace(verdict, heard=Talk(heard.text), reason=reason)


def _command_in_a_lesson(verdict: Verdict) -> Command | None:
    """A plain one, or a likely "help", which must not become her word for something else.

    An answer, such as a name, is an attempt too.
    """
    evidence, belief = verdict.evidence, verdict.belief
    if not (evidence and belief and (candidate := belief.candidate) and candidate.template):
        return None
    heard = candidate.heard
    if heard.intent in evidence.phrases.intent_filter.expected:
        return None
    is_likely = belief.right > _LIKELY and not candidate.template.weighty
    is_plain = isinstance(verdict.heard, Command)
    return Command(heard.text, heard.intent, heard.slots) if is_plain or is_likely else None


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
            self._feed(decoder, len(utterance.frames) // _STEP * _STEP)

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
