"""Runs the live loop from one of the players' actions to the next."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from voice_game.core.events import Clap, Heard, SpeechEnded, TimeUp
from voice_game.core.request import Request
from voice_game.core.turn import Cue, Delivery, Say
from voice_game.devices.audio_files import Samples, Tape
from voice_game.dialogue.memory import Snapshot
from voice_game.hearing.listener import Listener
from voice_game.language.typed import hear_text
from voice_game.runtime.assembly import open_dialogue
from voice_game.runtime.loop import Loop
from voice_game.runtime.saves import NoSaves, Saves
from voice_game.testing.air import Air
from voice_game.testing.conversation.cut import Cut, Lookout
from voice_game.testing.conversation.reply import Reply
from voice_game.testing.conversation.rig import Rig
from voice_game.testing.conversation.timeline import Moment, Source, describe
from voice_game.testing.room import Room
from voice_game.testing.station import TICK, VirtualStation

_BREATH = 0.4  # Seconds that a player leaves after the speaker has finished.
_LONGEST_DECISION = 3.0  # Seconds from the end of a sound. Talk in the room may never stop.
_LONGEST_LAG = 1.0  # Seconds for which the echo gate may keep a short sound from the listener.
_LONGEST_REPLY = 1800.0
_NARRATION = Say("Start at the tiger, and stop on blue.")


class StuckError(AssertionError):
    """The conversation cannot get to where a test is taking it."""


@dataclass(frozen=True)
class Opening:
    """How a conversation starts. It never touches the family's saves."""

    request: Request
    snapshot: Snapshot | None = None
    room: Room | None = None
    hold_timers: bool = False
    room_tone: Samples | None = None
    saves: Saves | None = None  # Only a soak needs real ones.


class Engine:
    def __init__(
        self,
        rig: Rig,
        opening: Opening,
        on_moment: Callable[[Moment], None],
        tape: Tape | None = None,
    ) -> None:
        self.rig = rig
        self.reply = Reply()
        self.table: Mapping[str, Any] = {}  # The latest `table` event.
        self.was_cut = False  # Whether the last reply reached the cut that was asked for.
        self._on_moment = on_moment
        self._hold_timers = opening.hold_timers
        self._part = 1
        self._turns_before = 0
        self._last_event = 0.0
        delivery = Delivery(volume=rig.settings.volume.start)
        narration = np.concatenate([np.zeros(1, "f"), *rig.renderer.chunks(_NARRATION, delivery)])
        self._station = VirtualStation(
            Listener(rig.content.grammar, rig.recogniser),
            rig.renderer,
            Air(opening.room, narration, tape),
            barge_in=rig.settings.audio.barge_in,
            on_sound=self._note_sound,
        )
        self._station.air.between_sounds = opening.room_tone
        saves = opening.saves or NoSaves(opening.snapshot)
        self.dialogue = open_dialogue(
            rig.content, rig.settings, opening.request, saves, can_hear=rig.recogniser.knows
        )
        self._loop = Loop(self.dialogue, self._station, saves, self._note_report)

    @property
    def seconds(self) -> float:
        return self._station.now()

    @property
    def options(self) -> list[str]:
        """What is being read out, while picking by sound."""
        talk = self.dialogue.talk
        return [talk.content.lines.words(o.label, talk.line_uses) for o in talk.picking.options]

    def meaning_of(self, phrase: str) -> Heard:
        """What the phrase would mean now, if it were heard perfectly."""
        return hear_text(self.rig.content.grammar, self.dialogue.listening, phrase)

    def start(self, cut: Cut | None = None) -> Reply:
        self._loop.start()
        return self._hear_out(Lookout(cut))

    def make_sound(
        self, samples: Samples, label: str, cut: Cut | None = None, delay: float | None = None
    ) -> Reply:
        """`delay` counts from the last event, such as the end of the speaker's question."""
        self._new_reply()
        self._station.holding = self._hold_timers
        usual = self.seconds + _BREATH * self._station.speech_over
        start = usual if delay is None else self._last_event + delay
        while self.seconds < start - TICK / 2:
            self._advance(start)
        self._note(Source.PLAYER, label)
        self._station.air.add(samples)
        lookout, ended = Lookout(cut), self.seconds
        while self._is_deciding(self.seconds - ended):
            if self._reacted and lookout.reached(self.reply, self._part, self.seconds):
                break
            self._advance(self.seconds + TICK)
            ended = self.seconds if self._station.air.carries_a_sound else ended
        self._station.holding = False
        return self._hear_out(lookout)

    def press_button(self, cut: Cut | None = None) -> Reply:
        self._new_reply()
        self._note(Source.PLAYER, "(presses the button)")
        self._station.press_button()
        self._advance()
        return self._hear_out(Lookout(cut))

    def stay_silent(self, seconds: float, cut: Cut | None = None) -> Reply:
        """The time for which the speaker talks does not count."""
        self._new_reply()
        self._note(Source.PLAYER, f"(silent for {seconds:g} s)")
        left = seconds + 2 * TICK  # A timer of exactly this length has then fired.
        while left > TICK / 2:
            before, quiet = self.seconds, self._station.speech_over
            self._advance(before + left if quiet else math.inf)
            left -= quiet * (self.seconds - before)
        return self._hear_out(Lookout(cut))

    def wait(self, cut: Cut | None = None) -> Reply:
        """Stay silent until the speaker's next timer, if it has one."""
        self._new_reply()
        self._note(Source.PLAYER, "(waits)")
        while not (self._station.idle or isinstance(self._advance(), TimeUp)):
            pass
        self._part = 1
        return self._hear_out(Lookout(cut))

    def _new_reply(self) -> None:
        self.reply = Reply(state=self.dialogue.state)
        self._part, self._turns_before = 1, self._station.turns_spoken

    @property
    def _reacted(self) -> bool:
        spoke = self._station.turns_spoken > self._turns_before
        return spoke or self.dialogue.state != self.reply.state

    @property
    def _awaits_players(self) -> bool:
        asked = self._station.speech_over and self.dialogue.prompt is not None
        return asked or self._station.idle

    def _is_deciding(self, since_the_sound: float) -> bool:
        if self._station.hearing:
            return since_the_sound < _LONGEST_DECISION
        return not self._reacted and since_the_sound < _LONGEST_LAG

    def _hear_out(self, lookout: Lookout) -> Reply:
        limit = self.seconds + _LONGEST_REPLY
        while not lookout.reached(self.reply, self._part, self.seconds):
            if self._awaits_players:
                break
            if self.seconds > limit:
                raise StuckError(f"the speaker asked nothing for {_LONGEST_REPLY / 60:g} minutes")
            self._advance(lookout.due)
        self.was_cut = self.seconds >= lookout.due
        reply = self.reply
        prompt: Mapping[str, Any] = self.dialogue.prompt or {}
        reply.reacted = self._reacted
        reply.state, reply.scores = self.dialogue.state, dict(self.dialogue.scores)
        reply.player, reply.choices = prompt.get("player"), tuple(prompt.get("choices", ()))
        return reply

    def _advance(self, until: float = math.inf) -> object:
        event = self._station.advance(until)
        if isinstance(event, Heard):
            self.reply.heard.append(event)
            self._note(Source.RECOGNISER, describe(event))
        elif isinstance(event, Clap):
            self._note(Source.RECOGNISER, "a clap")
        self._part += isinstance(event, SpeechEnded | TimeUp)
        if event is not None:
            self._last_event = self.seconds
            self._loop.handle(event)
        return event

    def _note_sound(self, sound: Say | Cue) -> None:
        if isinstance(sound, Say):
            self.reply.sentences.append(sound.text)
            self._note(Source.SPEAKER, sound.text)
        else:
            self._note(Source.SOUND, f"({sound.replace('_', ' ')})")

    def _note_report(self, report: Mapping[str, Any]) -> None:
        if report["event"] == "table":
            self.table = report
        elif report["event"] == "game_over":
            self.reply.winners = tuple(report["winners"])

    def _note(self, source: Source, text: str) -> None:
        self._on_moment(Moment(self.seconds, source, text))
