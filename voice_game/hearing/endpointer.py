"""Decides when an utterance has ended, and what event it makes."""

import math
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
from voice_game.hearing.attention import CLATTER, Attention, Early
from voice_game.hearing.decision import AT_ONCE, GLANCE, Judge, Verdict
from voice_game.hearing.decoder_grammar import Moment
from voice_game.hearing.evidence import UNMISTAKABLE
from voice_game.hearing.explanation import Explanation, alternatives_in
from voice_game.hearing.learnt.attempts import ATTEMPT_PAUSE, attempt_in
from voice_game.hearing.sequel import Sequel
from voice_game.hearing.sounds import is_burst, is_clapping, is_deliberate, is_spoken
from voice_game.hearing.soundscape import Source
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.vad import Frame
from voice_game.language.words import is_sentence

_LONGEST = 7.0  # Seconds. A television never stops.
_LONGEST_PICK = 2.0
_LONGEST_CALL = 2.0  # One that has just begun over it is not cut in two.

_LIKELY = 0.35  # For a command in a lesson, where none can be checked.
_WORTH_A_GUESS = 0.3  # The probability of a name.


class Endpointer:
    def __init__(
        self, utterance: Utterance, moment: Moment, attention: Attention, judge: Judge
    ) -> None:
        self._utterance = utterance
        self._moment = moment
        self._attention = attention
        self._transcriber = Transcriber(utterance, judge)
        command = attention.fresh_command()
        self._sequel = command and Sequel(command, utterance, attention, judge)
        self._has_glanced = False  # In this pause.
        self._waited = 0.0  # After half a command.
        self._verdict: Verdict | None = None
        self._call: tuple[Verdict, int] | None = None  # With the loudest voice's frames by then.

    def listen(self, moment: Moment) -> None:
        self._moment, self._verdict, self._call = moment, None, None

    def abandon(self) -> None:
        self._transcriber.abandon()
        if self._sequel:
            self._sequel.transcriber.abandon()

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
        if utterance.pause < GLANCE:
            self._verdict, self._has_glanced = None, False
        elif not (self._has_glanced or too_long):
            self._verdict, self._has_glanced = self._glance(), True
        if self._verdict is None and utterance.pause < AT_ONCE and not too_long:
            if (sequel := self._sequel) and sequel.is_prompt:
                sequel.transcriber.keep_up(sequel.command.moment)
            else:
                self._transcriber.keep_up(self._moment)
            return None
        self._verdict = verdict = self._verdict or self._weigh()
        if too_long or picking or utterance.pause >= self._wait_for(verdict):
            return verdict
        if verdict.is_half and utterance.pause >= verdict.early:
            self._waited = utterance.pause
        return None

    def _wait_for(self, verdict: Verdict) -> float:
        now = self._moment.intent_filter
        if now.lesson:
            return ATTEMPT_PAUSE
        her_pause = self._attention.pauses.allowance(now.talker) if verdict.is_half else 0
        return min(verdict.wait, max(verdict.early, her_pause)) if now.barge_in else verdict.wait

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
        if isinstance(heard, Miss) and heard.amends:
            attention.forget_command()
            return heard, f"she went on, and {verdict.reason}"
        if isinstance(heard, Command) or (isinstance(heard, Unsure) and may_check):
            self._note_command(heard, verdict)
            return self._with_example(heard, verdict), verdict.reason
        event, reason = self._as_a_pick(verdict) if picking else self._as_no_command(verdict)
        is_reply = isinstance(event, Clap | Miss | Remark | Noise)
        is_reply &= attention.answers_promptly(utterance) or not picking
        attention.note_other(utterance, tuple(heard.text.split()), is_reply=is_reply)
        return event, reason

    def _note_command(self, heard: Understood, verdict: Verdict) -> None:
        utterance, attention, moment = self._utterance, self._attention, self._moment
        early = Early(utterance, attention.circumstances(utterance), verdict)
        if heard.amends and (sequel := self._sequel):
            moment, first = sequel.command.moment, sequel.early
            early = first._replace(verdict=verdict) if first else early
            if first and first.verdict.is_half:
                attention.pauses.amend(moment.intent_filter.talker, sequel.pause)
        elif verdict.is_half or self._waited:
            attention.pauses.note(moment.intent_filter.talker, self._waited * (not verdict.is_half))
        is_early = verdict.early <= utterance.pause < verdict.wait
        attention.note_command(heard, moment, utterance, early if is_early else None)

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
        age = (verdict.evidence.utterance if verdict.evidence else utterance).age
        return Explanation(age, utterance.pause, level, alternatives, reason)

    def _glance(self) -> Verdict | None:
        """A miss costs a second decoding, so it is only for what may well be a plain answer."""
        utterance, moment = self._utterance, self._moment
        is_special = self._sequel or moment.intent_filter.any_sound or moment.intent_filter.lesson
        if is_special or not moment.phrases.is_awake or utterance.length > _LONGEST_CALL:
            return None
        around = self._attention.circumstances(utterance)
        if around.is_background or utterance.is_masked or is_clapping(utterance):
            return None
        verdict = self._transcriber.glance(moment, around)
        return verdict and self._or_the_earlier_call(verdict)

    def _weigh(self) -> Verdict:
        verdict = self._or_the_earlier_call(self._weigh_words())
        if not isinstance(verdict.heard, Command) and self._is_noise_in_reply():
            return replace(verdict, wait=CLATTER, early=math.inf)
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
        sequel = self._sequel
        if self._utterance.is_faint:
            return self._no_words("it was too brief, or too near the room's level, to be a word")
        if sequel and sequel.is_prompt and sequel.command.drowns(self._utterance):
            return self._no_words("it was far quieter than the command just before it")
        if is_clapping(self._utterance):
            alone = self._attention.stands_alone(self._utterance)
            return self._no_words("it was clapping", CLATTER if alone else AT_ONCE)
        return sequel.verdict(self._moment.intent_filter, self._score) if sequel else self._score()

    def _no_words(self, reason: str, wait: float = AT_ONCE) -> Verdict:
        self.abandon()
        return Verdict(Talk(), wait, reason)

    def _score(self) -> Verdict:
        around = self._attention.circumstances(self._utterance)
        return self._transcriber.verdict(self._moment, around)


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
