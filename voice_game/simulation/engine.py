"""Runs the loop on the virtual station, from one of the players' actions to the next."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.audio.samples import Samples
from voice_game.core.events import (
    Attempt,
    Audible,
    Clap,
    Miss,
    Noise,
    Recognition,
    SpeechEnded,
    TimeUp,
    Understood,
)
from voice_game.core.reports import GameOver, Heard, Prompt, Report, Table
from voice_game.core.request import Request
from voice_game.core.turn import Cue, Delivery, Say, Sound, sound_name
from voice_game.dialogue.dialogue import Dialogue
from voice_game.dialogue.profiles import Snapshot
from voice_game.hearing.explanation import UNNOTICED, Explanation
from voice_game.hearing.listener import Listener
from voice_game.language.text import hear_text
from voice_game.simulation.air import Air, Sink
from voice_game.simulation.history import History
from voice_game.simulation.parts import Parts
from voice_game.simulation.reply import Reply
from voice_game.simulation.room import Room
from voice_game.simulation.station import TICK, VirtualStation
from voice_game.simulation.timeline import Moment, Origin, describe
from voice_game.storage.checked_file import unseal
from voice_game.storage.format import encode_game, game_in
from voice_game.storage.saves import NoSaves, Saves

_BREATH = 0.4  # Seconds that a player leaves after the speaker has finished.
_LONGEST_DECISION = 3.0  # Seconds from the end of a sound. Talk in the room may never stop.
_LONGEST_LAG = 1.0  # Seconds for which the echo gate may keep a short sound from the listener.
_LONGEST_REPLY = 1800.0
_FORCED = ("draw", "miss", "scramble")  # Changes that the rules make for her.
_NARRATION = Say("Start at the tiger, and stop on blue.")


@dataclass(frozen=True)
class Cut:
    at: str | None = None  # As the sentence that completes these words begins.
    part: int | None = None  # A reply has a new part whenever its speech ends or a timer fires.
    after: float = 0.0  # Seconds later, or from the start of the reply.


class Lookout:
    """Watches one reply for the moment of a cut."""

    def __init__(self, cut: Cut | None) -> None:
        self._cut = cut
        self.due = math.inf

    def reached(self, reply: Reply, part: int, now: float) -> bool:
        if self._cut and self.due == math.inf:
            at, wanted_part = self._cut.at, self._cut.part or 1
            if part >= wanted_part and (at is None or reply.says(at)):
                self.due = now + self._cut.after
        return now >= self.due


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
    saves: Saves | None = None  # Only a soak needs real ones. It keeps no history to rewind.


class Engine:
    def __init__(
        self,
        parts: Parts,
        opening: Opening,
        on_moment: Callable[[Moment], None],
        wav: Sink | None = None,
    ) -> None:
        self.parts = parts
        self.reply = Reply()
        self.was_cut = False  # Whether the last reply reached the cut that was asked for.
        self._opening = opening
        self._on_moment = on_moment
        self._part = 1
        self._turns_before = self._heard_before = self._moves_before = 0
        self._is_amending = False
        self._last_event = 0.0
        self._sound_ended: float | None = 0.0  # None while only the listener can tell.
        self._last_utterance_ended = 0.0
        self._sounding = False  # The players' sound is still being heard.
        self._whys: deque[Explanation] = deque()  # Of the events that are on their way.
        self._listener = Listener(parts.content.grammar, parts.recogniser)
        self._listener.on_verdict = self._note_verdict
        delivery = Delivery(volume=parts.settings.volume.start)
        narration = np.concatenate([np.zeros(1, "f"), *parts.renderer.chunks(_NARRATION, delivery)])
        self._station = VirtualStation(
            self._listener,
            parts.renderer,
            Air(opening.room, narration, wav),
            barge_in=parts.settings.audio.barge_in,
            on_sound=self._note_sound,
        )
        self._station.air.between_sounds = opening.room_tone
        self._boot(opening.request, opening.saves or NoSaves(opening.snapshot))

    @property
    def seconds(self) -> float:
        return self._station.now()

    @property
    def table(self) -> Mapping[str, Any]:
        return table_of(self.dialogue)

    @property
    def options(self) -> list[str]:
        """What is being read out, while picking by sound."""
        scene = self.dialogue.scene
        return [scene.words(option.label) for option in scene.picking.options]

    def meaning_of(self, phrase: str) -> Heard:
        """What the phrase would mean now, if it were heard perfectly."""
        return Heard.of(hear_text(self.parts.content.grammar, self.dialogue.intent_filter, phrase))

    def start(self, cut: Cut | None = None) -> Reply:
        self._station.timing = True
        self._loop.start()
        return self._hear_out(Lookout(cut))

    def restart(self, cut: Cut | None = None, *, asleep: bool = False) -> Reply:
        """With only what had been saved, and the same players."""
        self._new_reply("(the power is cut, and comes back)")
        request = replace(self._opening.request, game=None, resume=False, asleep=asleep)
        saved, content = self._saves.snapshot, self.parts.content
        if saved.match:
            reopened = game_in(unseal(encode_game(saved, content)), content)
            saved = replace(reopened, family=saved.family)
        self._whys.clear()
        self._listener.reset()
        self._station.power_on(self._listener)
        self._boot(request, NoSaves(saved))
        return self.start(cut)

    def close(self) -> None:
        self._station.air.close()

    def mark(self) -> History:
        """This moment, to come back to or to try things on."""
        return self._history.up_to_its_last_turn(moved_by=-self.seconds)

    def rewind(self, mark: History) -> Reply:
        """The question that was open then is open again, as if it had just been asked."""
        history = mark.up_to_its_last_turn(moved_by=self.seconds)
        dialogue, turn = history.replay()
        self._run(dialogue, NoSaves(dialogue.snapshot()), history)
        self._station.begin(replace(turn, speech=()))
        self._new_reply()
        return self._hear_out(Lookout(None))

    def make_sound(
        self,
        blocks: Iterable[Samples],
        label: str,
        cut: Cut | None = None,
        *,
        delay: float | None = None,
        length: float | None = None,
    ) -> Reply:
        """`delay` counts from the last event, such as the end of the speaker's question.

        `length` is the seconds that the sound lasts. A recording's may end in silence.
        """
        self._new_reply()
        self._station.holding = self._opening.hold_timers
        usual = self.seconds + _BREATH * self._station.speech_over
        start = usual if delay is None else self._last_event + delay
        self._sound_ended = -math.inf
        while self.seconds < start - TICK / 2:
            self._advance(start)
        self._note(Origin.PLAYER, label)
        self.reply.started, explained = self.seconds, len(self.reply.explanations)
        self._sound_ended = None if length is None else self.seconds + length
        self._station.air.add(blocks)
        self._sounding = True
        lookout, ended = Lookout(cut), self.seconds
        while self._is_deciding(self.seconds - ended):
            if self._reacted and lookout.reached(self.reply, self._part, self.seconds):
                break
            self._advance(self.seconds + TICK)
            ended = self.seconds if self._station.air.carries_a_sound else ended
        if len(self.reply.explanations) == explained and not self._station.hearing:
            self._note(Origin.RECOGNISER, f"nothing: {UNNOTICED}, or from the speaker's own voice")
        self._station.holding = self._sounding = False
        return self._hear_out(lookout)

    def press_button(self, cut: Cut | None = None) -> Reply:
        self._new_reply("(presses the button)")
        self._station.press_button()
        self._advance()
        return self._hear_out(Lookout(cut))

    def stay_silent(self, seconds: float, cut: Cut | None = None) -> Reply:
        """The time for which the speaker talks does not count."""
        self._new_reply(f"(silent for {seconds:g} s)")
        left = seconds + 2 * TICK  # A timer of exactly this length has then fired.
        while left > TICK / 2:
            before, quiet = self.seconds, self._station.speech_over
            self._advance(before + left if quiet else math.inf)
            left -= quiet * (self.seconds - before)
        return self._hear_out(Lookout(cut))

    def wait(self, cut: Cut | None = None) -> Reply:
        """Stay silent until the speaker's next timer, if it has one."""
        self._new_reply("(waits)")
        while not (self._station.idle or isinstance(self._advance(), TimeUp)):
            pass
        self._part = 1
        return self._hear_out(Lookout(cut))

    def _boot(self, request: Request, saves: Saves) -> None:
        parts, snapshot = self.parts, saves.snapshot

        def opened() -> Dialogue:
            saved, knows = NoSaves(snapshot), parts.recogniser.knows
            return open_dialogue(parts.content, parts.settings, request, saved, can_hear=knows)

        self._run(opened(), saves, History(opened, self.seconds))

    def _run(self, dialogue: Dialogue, saves: Saves, history: History) -> None:
        self.dialogue, self._saves, self._history = dialogue, saves, history
        self._loop = Loop(dialogue, self._station, saves, self._note_report)

    def _new_reply(self, action: str | None = None) -> None:
        self.reply = Reply(state=self.dialogue.state, table=self.table, started=self.seconds)
        self._part, self._turns_before = 1, self._station.turns_spoken
        self._heard_before, self._moves_before, self._is_amending = 0, 0, False
        self._sound_ended, self._station.timing = self.seconds, True
        if action:
            self._note(Origin.PLAYER, action)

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
        prompt = self.dialogue.prompt or Prompt(self.dialogue.state)
        reply.reacted = self._reacted
        reply.state, reply.scores = self.dialogue.state, dict(self.dialogue.scores)
        reply.player, reply.choices = prompt.player, prompt.choices
        before, reply.table = reply.table, self.table
        reply.unchanged, reply.ended = reply.table == before, self.seconds
        return reply

    def _advance(self, until: float = math.inf) -> object:
        event = self._station.advance(until)
        if isinstance(event, Understood | Miss):
            self._note_command(event)
        if isinstance(event, Recognition):
            self.reply.heard.append(heard := Heard.of(event))
            self._note(Origin.RECOGNISER, describe(heard), self._whys.popleft())
        elif isinstance(event, Clap | Noise):
            sound = "a clap" if isinstance(event, Clap) else "a noise, perhaps the room's"
            self._note(Origin.RECOGNISER, sound, self._whys.popleft())
        elif isinstance(event, Attempt):
            flaw = f", but {event.flaw}" if event.flaw else ""
            self._note(Origin.RECOGNISER, f"an example{flaw}", self._whys.popleft())
        self._part += isinstance(event, SpeechEnded | TimeUp)
        if event is not None:
            self._last_event = self.seconds
            turns = self._station.turns_begun
            self._loop.handle(event)
            if self._opening.saves is None:
                self._history.add(self.seconds, event, began_turn=self._station.turns_begun > turns)
        return event

    def _note_command(self, event: Understood | Miss) -> None:
        """One that is amended counts once, whole, and is timed from its end."""
        reply, self._is_amending = self.reply, event.amends
        if not event.amends:
            self._heard_before, self._moves_before = len(reply.heard), reply.moves
            return
        del reply.heard[self._heard_before :]
        reply.latency, self._station.timing = None, True

    def _note_verdict(self, event: Audible | None, why: Explanation) -> None:
        self.reply.explanations.append(why)
        if event is not None:
            self._whys.append(why)
            self._last_utterance_ended = self.seconds - why.end
        elif self._sounding:  # A busy room makes hundreds of its own.
            self._note(Origin.RECOGNISER, "a sound, dropped", why)

    def _note_sound(self, sound: Say | Cue | Sound) -> None:
        if isinstance(sound, Say):
            self.reply.sentences.append(sound.text)
            self._note(Origin.SPEAKER, sound.text)
            self._note_first_word()
        else:
            self.reply.sounds.append(sound_name(sound))
            self._note(Origin.SOUND, f"({str(sound).replace('_', ' ')})")

    def _note_first_word(self) -> None:
        """Narration that merely goes on is no reply."""
        ended = self._last_utterance_ended if self._sound_ended is None else self._sound_ended
        is_reply = self._station.turns_spoken > self._turns_before
        if self.reply.latency is None and is_reply and self.reply.started <= ended:
            self.reply.latency, self._station.timing = round(max(self.seconds - ended, 0), 2), False

    def _note_report(self, report: Report) -> None:
        if isinstance(report, Table) and report.change == "undo" and self._is_amending:
            self.reply.moves = self._moves_before
        elif isinstance(report, Table):
            humans = [player.name for player in self.dialogue.scene.match.setup.humans]
            by_child = report.player in humans and report.change not in _FORCED
            self.reply.moves += by_child or report.change == "undo"
        elif isinstance(report, GameOver):
            self.reply.winners = report.winners

    def _note(self, origin: Origin, text: str, why: Explanation | None = None) -> None:
        self._on_moment(Moment(self.seconds, origin, text, why))


def table_of(dialogue: Dialogue) -> Mapping[str, Any]:
    """The fields of a `table` event that hold the position, or none before the first game."""
    scene = dialogue.scene
    if scene.last_match is None:
        return {}
    return {"game": scene.match.setup.variant, **scene.game.table(scene.match)}
