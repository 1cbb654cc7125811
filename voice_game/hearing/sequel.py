"""Words that come so soon after a command that they may finish, correct or repeat it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeGuard

from voice_game.core.events import Command, Miss, Talk, Understood, Unsure, is_amendment
from voice_game.core.turn import IntentFilter
from voice_game.hearing.attention import Attention, Early, RecentCommand
from voice_game.hearing.decision import Judge, Verdict
from voice_game.hearing.features import Circumstances
from voice_game.hearing.transcriber import Transcriber
from voice_game.hearing.utterance import Utterance

_SAME_VOICE_DB = 6.0  # Any softer, and it is taken to be the room's.
_NO_NEWS = "it repeats the command just before it, or is too late to change it"


class Sequel:
    """It is heard with the grammar that the command was, and only failing that as new words."""

    def __init__(
        self, command: RecentCommand, utterance: Utterance, attention: Attention, judge: Judge
    ) -> None:
        self.command = command
        self.pause = attention.now - command.ended
        early = command.early
        self.transcriber = Transcriber(early.utterance if early else utterance, judge)
        self._utterance = utterance
        self._attention = attention

    def verdict(self, now: IntentFilter, by_itself: Callable[[], Verdict]) -> Verdict:
        early = self.command.early
        joined = self._heard_whole(early) if early else self._as_an_afterthought(now)
        if joined and isinstance(joined.heard, Understood) and self._is_news(joined.heard):
            return joined
        alone = by_itself()
        heard = alone.heard
        if not isinstance(heard, Understood) or heard.intent == self.command.heard.intent:
            return joined or alone
        return replace(alone, wait=joined.wait, early=math.inf) if _is_correcting(joined) else alone

    def _heard_whole(self, early: Early) -> Verdict | None:
        """As if it had not been answered yet. None if these words have nothing to do with it."""
        verdict = self.transcriber.verdict(self.command.moment, early.around)
        heard, before = verdict.heard, self.command.heard
        # If she did go on, what was acted on may not be what she meant.
        went_on = self._utterance.peak > self.command.peak - _SAME_VOICE_DB
        if not isinstance(heard, Understood) or heard.intent != before.intent:
            return replace(verdict, heard=Miss(heard.text, amends=True)) if went_on else None
        if self._is_news(heard) or (went_on and type(heard) is not type(before)):
            return replace(verdict, heard=replace(heard, amends=True))
        return replace(verdict, heard=Talk(heard.text), reason=_NO_NEWS)

    def _as_an_afterthought(self, now: IntentFilter) -> Verdict | None:
        """The command stands, and it is for the game to say what a second one does to it."""
        command = self.command
        earlier = tuple(command.heard.text.split())
        verdict = self.transcriber.verdict(command.moment, Circumstances(awaited=True), earlier)
        heard = verdict.heard
        if not isinstance(heard, Understood) or heard.intent != command.heard.intent:
            return None
        # If the same question is now put to the next player, this must not be their answer.
        same_question = now.expected <= command.moment.intent_filter.expected
        too_late = same_question and self._attention.turn != command.turn
        if self._is_news(heard) and heard.intent in now.intents and not too_late:
            return replace(verdict, early=math.inf)
        return replace(verdict, heard=Talk(heard.text), reason=_NO_NEWS)

    def _is_news(self, heard: Understood) -> bool:
        before = self.command.heard
        is_surer = isinstance(heard, Command) and isinstance(before, Unsure)
        return is_surer or heard.slots != before.slots


def _is_correcting(joined: Verdict | None) -> TypeGuard[Verdict]:
    """As in "play poodle ... no", where the word that she means is still to come."""
    evidence = joined.evidence if joined and is_amendment(joined.heard) else None
    return evidence is not None and evidence.phrases.ends_in_correction(evidence.words)
