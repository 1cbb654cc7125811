"""Words that come so soon after a command that they may finish, correct or repeat it."""

import math
from collections.abc import Callable
from dataclasses import replace

from voice_game.core.events import Command, Miss, Talk, Understood, Unsure, is_amendment
from voice_game.core.turn import IntentFilter
from voice_game.hearing.attention import Attention, Early, RecentCommand
from voice_game.hearing.decision import MID_SENTENCE, Judge, Verdict
from voice_game.hearing.features import Circumstances
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import Utterance
from voice_game.language.words import Words

_SAME_VOICE_DB = 6.0  # Any softer, and it is taken to be the room's.
_LIKELY = 0.5
_NO_NEWS = "it repeats the command just before it, or is too late to change it"


class Sequel:
    """A prompt one is first heard with the grammar that the command was, and a late one last."""

    def __init__(
        self, command: RecentCommand, utterance: Utterance, attention: Attention, judge: Judge
    ) -> None:
        self.command = command
        self.pause = attention.now - command.ended
        self.is_prompt = self.pause < command.open_for
        self.early = early = command.early if self.is_prompt else None
        self.transcriber = Transcriber(early.utterance if early else utterance, judge)
        self._utterance = utterance
        self._attention = attention

    def verdict(self, now: IntentFilter, by_itself: Callable[[], Verdict]) -> Verdict:
        verdict = self._prompt(now, by_itself) if self.is_prompt else self._late(now, by_itself())
        if self._is_correcting(verdict):
            return replace(verdict, wait=max(verdict.wait, MID_SENTENCE), early=math.inf)
        return verdict

    def _prompt(self, now: IntentFilter, by_itself: Callable[[], Verdict]) -> Verdict:
        joined = self._heard_whole(self.early) if self.early else self._as_an_afterthought(now)
        if joined and isinstance(joined.heard, Understood) and self._is_news(joined.heard):
            return joined
        alone = by_itself()
        if self._is_another_matter(alone):
            return alone
        if joined and isinstance(joined.heard, Miss) and _is_an_aside(alone):
            return replace(alone, heard=Talk(alone.heard.text), reason="it is only an aside")
        return joined or alone

    def _late(self, now: IntentFilter, alone: Verdict) -> Verdict:
        """By now she has heard it said back, and may want to put it right."""
        heard, before = alone.heard, self.command.heard
        may_correct = self.command.moment.phrases.begins_with_correction(_words(alone))
        if not self._is_her_voice or (self._is_another_matter(alone) and not may_correct):
            return alone
        is_repeat = isinstance(heard, Understood) and heard.slots and heard.slots == before.slots
        is_over_its_reply = self._attention.turn == self.command.turn + 1
        if is_repeat and is_over_its_reply and self._is_asked_again(now):
            return replace(alone, heard=Talk(heard.text), reason=_NO_NEWS)
        joined = self._as_an_afterthought(now)
        return joined if joined and is_amendment(joined.heard) else alone

    def _heard_whole(self, early: Early) -> Verdict | None:
        """As if it had not been answered yet. None if these words have nothing to do with it."""
        verdict = self.transcriber.verdict(self.command.moment, early.around)
        heard, before = verdict.heard, self.command.heard
        # If she did go on, what was acted on may not be what she meant.
        went_on = self._is_her_voice
        if not isinstance(heard, Understood) or heard.intent != before.intent:
            return replace(verdict, heard=Miss(heard.text, amends=True)) if went_on else None
        if self._is_news(heard) or (went_on and type(heard) is not type(before)):
            return replace(verdict, heard=replace(heard, amends=True))
        return replace(verdict, heard=Talk(heard.text), reason=_NO_NEWS)

    def _as_an_afterthought(self, now: IntentFilter) -> Verdict | None:
        """Words that are a command by themselves may be a rival's, so they are left to the game."""
        command, phrases = self.command, self.command.moment.phrases
        earlier = tuple(command.heard.text.split())
        verdict = self.transcriber.verdict(command.moment, Circumstances(awaited=True), earlier)
        heard, candidate = verdict.heard, verdict.belief and verdict.belief.candidate
        if not isinstance(heard, Understood) or heard.intent != command.heard.intent:
            return None
        if candidate and self._is_news(heard):
            said = candidate.said
            leans_back = phrases.begins_with_correction(said) or not phrases.parse(said)
            if leans_back and candidate.template and self._is_her_voice:
                return replace(verdict, heard=replace(heard, amends=True))
            if heard.intent in now.intents and not self._is_asked_again(now):
                return replace(verdict, early=math.inf)
        return replace(verdict, heard=Talk(heard.text), reason=_NO_NEWS)

    @property
    def _is_her_voice(self) -> bool:
        return self._utterance.peak > self.command.peak - _SAME_VOICE_DB

    def _is_asked_again(self, now: IntentFilter) -> bool:
        """As of the next player, whose answer this must not be."""
        is_same = now.expected <= self.command.moment.intent_filter.expected
        return is_same and self._attention.turn != self.command.turn

    def _is_news(self, heard: Understood) -> bool:
        before = self.command.heard
        is_surer = isinstance(heard, Command) and isinstance(before, Unsure)
        return is_surer or heard.slots != before.slots

    def _is_another_matter(self, alone: Verdict) -> bool:
        heard = alone.heard
        return isinstance(heard, Understood) and heard.intent != self.command.heard.intent

    def _is_correcting(self, verdict: Verdict) -> bool:
        """As in "play poodle ... no", where the word that she means is still to come."""
        heard, before, phrases = verdict.heard, self.command.heard, self.command.moment.phrases
        is_no = isinstance(heard, Understood) and heard.intent == "no"
        whole = (*before.text.split(), *_words(verdict))
        return isinstance(before, Command) and (is_no or phrases.ends_in_correction(whole))


def _words(verdict: Verdict) -> Words:
    return verdict.evidence.words if verdict.evidence else ()


def _is_an_aside(alone: Verdict) -> bool:
    """Likely to be such as "yes", which needs no reply and is no part of a command."""
    belief, evidence = alone.belief, alone.evidence
    if not (evidence and belief and belief.candidate and belief.right > _LIKELY):
        return False
    return belief.candidate.heard.intent in evidence.phrases.harmless
