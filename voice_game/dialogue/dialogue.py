"""An event and the time go in; a turn, and what to save and report, come out. No I/O."""

import copy
from dataclasses import dataclass, replace

from voice_game.core.errors import UserError, crash_in
from voice_game.core.events import (
    Attempt,
    Button,
    Clap,
    Command,
    Event,
    Idle,
    Miss,
    Noise,
    Notice,
    Pairing,
    Recognition,
    Recovered,
    Remark,
    SpeechEnded,
    Talk,
    TimeUp,
    Trouble,
    Understood,
    Unsure,
    is_amendment,
)
from voice_game.core.reports import GameOver, Prompt, Table
from voice_game.core.request import Request
from voice_game.core.speech import Line
from voice_game.core.statechart import Question, Signal
from voice_game.core.turn import (
    Delivery,
    IntentFilter,
    Say,
    Turn,
)
from voice_game.dialogue import about_time, misheard
from voice_game.dialogue.chart import Macrostep, Tag
from voice_game.dialogue.content import Content
from voice_game.dialogue.listening import intent_filter_for
from voice_game.dialogue.narrator import Narrator
from voice_game.dialogue.profiles import OutsideChange, Profile, Snapshot
from voice_game.dialogue.scene import Answer, Asking, Draft, FullScene, Surroundings
from voice_game.dialogue.silence import Silence
from voice_game.dialogue.states import curfew

_SIGNALS = {
    Miss: Signal.MISS,
    Talk: Signal.TALK,
    Remark: Signal.REMARK,
    Clap: Signal.CLAP,
    Noise: Signal.NOISE,
    Attempt: Signal.ATTEMPT,
    Button: Signal.BUTTON,
    Recovered: Signal.RECOVERED,
}
_MOST_UNASKED = 1000
_SOFTLY = 0.4  # 8 dB down.


@dataclass(frozen=True)
class Reaction:
    turn: Turn
    tables: tuple[Table, ...] = ()
    ending: GameOver | None = None
    fault: UserError | None = None  # A plugin's code raised, and its game was given up.
    answer: Answer | None = None


class Dialogue:
    def __init__(
        self, content: Content, surroundings: Surroundings, request: Request, saved: Snapshot
    ) -> None:
        self.scene = FullScene(content, surroundings, request, saved)
        self.intent_filter = IntentFilter(frozenset())
        self._silence = Silence(surroundings.timing)
        self._question: Question | None = None
        self._prompt: Prompt | None = None
        self._unasked = 0  # Turns since the last question.
        self._narrator = Narrator(self.scene)
        self._has_changed = False  # Since the open question was put.
        self._before: Dialogue | None = None  # As it was at the last command, which she may amend.

    def copy(self) -> "Dialogue":
        other = copy.copy(self)
        other.scene, other._silence = self.scene.copy(), self._silence.copy()
        other._narrator, other._before = self._narrator.copy(other.scene), None
        return other

    @property
    def state(self) -> str:
        return self.scene.machine.state

    def is_in(self, tag: Tag) -> bool:
        return tag in self.scene.machine.here.tags

    @property
    def asleep(self) -> bool:
        return self.is_in(Tag.ASLEEP)

    @property
    def playing(self) -> bool:
        return self.scene.unfinished

    @property
    def scores(self) -> dict[str, int]:
        if (match := self.scene.last_match) is None:
            return {}
        names = (player.name for player in match.setup.players)
        return dict(zip(names, self.scene.game.scores(match.position), strict=True))

    @property
    def prompt(self) -> Prompt | None:
        """None while the speaker has more to say."""
        return None if self.scene.speaking else self._prompt

    @property
    def coming_prompt(self) -> Prompt | None:
        """As soon as its question starts to be spoken."""
        return self._prompt

    @property
    def delivery(self) -> Delivery:
        return _delivery(self.scene)

    def sketch(self) -> list[str]:
        return self.scene.game.sketch(self.scene.match) if self.scene.last_match else []

    def snapshot(self) -> Snapshot:
        return self.scene.snapshot()

    def notice(self, notice: Notice) -> Say:
        return Say(self.scene.words(Line(f"notice.{notice}")))

    def start(self, now: float) -> Reaction:
        notices = self.scene.surroundings.notices
        curfew.waive_quiet_hours(self.scene)
        try:
            return self._start(notices, now)
        except Exception as error:
            return self._give_up_plugin(error, now, notices)

    def handle(self, event: Event, now: float) -> Reaction | None:
        """None when the event changes nothing, so that the turn under way goes on."""
        if is_amendment(event):
            return self._amend(event, now)
        if isinstance(event, Understood):
            self._before = self.copy()
        try:
            reaction = self._handle(event, now)
        except Exception as error:
            return self._give_up_plugin(error, now)
        is_its_reply = isinstance(event, Understood | SpeechEnded)
        if reaction and (reaction.ending or not is_its_reply):
            self._before = None
        return reaction

    def adopt(self, change: OutsideChange, now: float) -> Reaction | None:
        """New words count from the next turn. It starts again if it has lost somebody it needs."""
        scene, gone = self.scene, {player.name.casefold() for player in change.forgotten}
        saved = self.snapshot().without(change.forgotten)
        ids = {name: scene.family.id_of(name) for name in scene.request.players}
        scene.family = change.applied_to(scene.family)
        names = (change.profiles.get(ids[name], Profile(name)).name for name in ids)
        scene.request = replace(
            scene.request, players=tuple(name for name in names if name.casefold() not in gone)
        )
        self._note_change()
        if change.game:
            request = replace(scene.request, game=None, asleep=self.asleep)
            return self._restart(request, replace(change.game, family=scene.family), (), now)
        plays_on = scene.is_seated and saved.match is not None
        pupil = scene.teaching.pupil if Tag.LESSON in scene.topic.tags else None
        if (gone and not plays_on) or (pupil and change.voices.get(pupil.id) == {}):
            request = replace(
                scene.request, game=None, seed=scene.next_seed, resume=plays_on, asleep=self.asleep
            )
            return self._restart(request, replace(saved, family=scene.family), (), now)
        if gone:
            scene.form.earlier = None
        form = scene.form
        while form.earlier:  # Or an "undo" would take this back too.
            form.earlier = form.earlier[0], change.applied_to(form.earlier[1])
            form = form.earlier[0]
        scene.draft = Draft()
        return self._react(Macrostep(), now) if self.asleep else None  # It has no next turn.

    def reconfigure(self, content: Content, surroundings: Surroundings) -> None:
        """All that is said from now on follows these. `catch_up` sees to the open question."""
        scene = self.scene
        before, after = (
            tuple(player.name for player in each.household.players)
            for each in (scene.surroundings, surroundings)
        )
        if after and set(after) != set(before):
            scene.has_new_company = True
            if scene.request.players == before:  # They were the settings' own, and no flag's.
                scene.request = replace(scene.request, players=())
        scene.content, scene.surroundings = content, surroundings
        self._note_change()
        self._silence.follow(surroundings.timing)

    def catch_up(self, coming: Event, now: float) -> Reaction | None:
        """Put the question afresh if a change calls for it, but never over a child's answer."""
        is_aside = isinstance(coming, Command) and coming.intent not in self.intent_filter.expected
        is_waiting = self.prompt is not None and not self.scene.in_repair
        if not (self._has_changed and is_waiting and (is_aside or isinstance(coming, Idle))):
            return None
        self._has_changed, self.scene.draft = False, Draft()
        try:
            step = self.scene.machine.fire(Signal.CHANGED)
            return self._react(step, now) if step.acted else None
        except Exception as error:
            return self._give_up_plugin(error, now)

    def _note_change(self) -> None:
        self.scene.is_stale = self._has_changed = True
        self._before = None

    def _amend(self, event: Command | Unsure | Miss, now: float) -> Reaction | None:
        """Go back to before the first half of her command, and answer the whole of it."""
        if self._before is None:
            return None
        other, before, shown = self._before.copy(), self._before._as_undone(), self._as_undone()
        asked = other.scene.question
        if (reaction := other.handle(replace(event, amends=False), now)) is None:
            return None
        vars(self).update(vars(other))
        if self._as_undone() == before != shown and not isinstance(event, Unsure):
            reaction = replace(reaction, turn=self._narrator.unsay_move(reaction.turn, asked))
        tables = (before, *reaction.tables) if before and before != shown else reaction.tables
        return replace(reaction, tables=() if self._as_undone() == shown else tables, answer=None)

    def _as_undone(self) -> Table | None:
        return self.scene.table("undo") if self.scene.last_match else None

    def _start(self, notices: tuple[Notice, ...], now: float) -> Reaction:
        self.scene.say(*map(self.notice, notices))
        return self._react(self.scene.machine.fire(Signal.AT_ONCE), now)

    def _restart(
        self, request: Request, saved: Snapshot, notices: tuple[Notice, ...], now: float
    ) -> Reaction:
        self.scene = FullScene(self.scene.content, self.scene.surroundings, request, saved)
        self._narrator, self._unasked, self._before = Narrator(self.scene), 0, None
        self._silence.broken()
        return self._start(notices, now)

    def _give_up_plugin(
        self, error: Exception, now: float, unsaid: tuple[Notice, ...] = ()
    ) -> Reaction:
        """Start again without its game, which might otherwise stop every start. Its save stays."""
        scene = self.scene
        names = [scene.form.game, scene.request.game]
        names += [scene.match.setup.variant] if scene.last_match else []
        games = (scene.content.games[scene.content.menu[name].game.name] for name in names if name)
        if (plugin := next((each for each in games if not each.built_in), None)) is None:
            raise error
        request = replace(
            scene.request, game=None, resume=False, asleep=False, seed=scene.next_seed
        )
        reaction = self._restart(
            request, Snapshot(scene.family), (*unsaid, Notice.GAME_BROKEN), now
        )
        return replace(reaction, fault=crash_in(plugin.game.name, error, plugin.package))

    def _handle(self, event: Event, now: float) -> Reaction | None:
        self.scene.draft = Draft()
        self.scene.heard = event if isinstance(event, Recognition) else Talk()
        self.scene.noise = event if isinstance(event, Noise) else Noise()
        self.scene.attempt = event if isinstance(event, Attempt) else Attempt()
        misheard.note(self.scene, event)
        trigger = self._trigger(event, now)
        if isinstance(event, Understood):
            self.scene.counters.just_moved = False
            if trigger != Signal.WHY_NOT:
                self.scene.reason = None
        if not (trigger and (step := self.scene.machine.fire(trigger)).acted):
            return None
        if isinstance(event, Understood):
            self.scene.counters.unanswered = 0
        if isinstance(event, Recognition | Clap | Attempt | Button) or self.scene.draft.was_hers:
            self._silence.broken()
        return self._react(step, now)

    def _trigger(self, event: Event, now: float) -> str | None:
        if (signal := about_time.signal_for(self.scene, event)) and self._takes(signal):
            return signal
        match event:
            case Command(intent=intent) if intent in self.intent_filter.intents:
                return intent
            case Unsure(intent=intent) if intent in self.intent_filter.intents:
                return Signal.UNSURE
            case Talk() if misheard.is_trying_again(self.scene):
                return Signal.MISS
            case SpeechEnded():
                self._speech_ended(now)
                return Signal.SAID
            case TimeUp():
                return self._silence.time_up(now, self._takes)
            case Trouble(notice):
                self.scene.notice = notice
                return Signal.TROUBLE
            case Pairing(code):
                self.scene.code = code
                return Signal.PAIRING
        return _SIGNALS.get(type(event))

    def _speech_ended(self, now: float) -> None:
        self.scene.speaking = False
        self._narrator.speech_ended()
        if self._question:
            self._silence.question_ended(now)

    def _takes(self, trigger: str) -> bool:
        return trigger in self.scene.machine.here.triggers or trigger in self.scene.topic.triggers

    def _react(self, step: Macrostep, now: float) -> Reaction:
        scene = self.scene
        if scene.machine.here.state.ask and (late := scene.machine.fire(Signal.CLOCK)).entered:
            step, scene.draft.asking = late, None
        self._question = question = self._ask()
        speech = self._narrator.speech(question, entered=step.entered)
        if not scene.in_repair:
            scene.question = question
        self._prompt = _prompt(scene, question) if question else None
        scene.speaking = True
        self.intent_filter = intent_filter_for(scene, question)
        turn = Turn(speech, self.intent_filter, _delivery(scene), self._wait(step, now))
        return Reaction(
            turn, tuple(scene.draft.tables), scene.draft.ending, None, scene.draft.answer
        )

    def _ask(self) -> Question | None:
        """The state's question, if it has one. A mistake that would strand a child raises."""
        here = self.scene.machine.here
        self._unasked = 0 if here.state.ask else self._unasked + 1
        if self._unasked > _MOST_UNASKED:
            raise RuntimeError(f"it talks for ever, through the state {here.path}")
        if here.state.ask is None:
            return None
        if not isinstance(question := here.state.ask(self.scene), Question):
            raise TypeError(f"the ask of the state {here.path} gives no Question")
        for intent in {o.intent for o in question.options if not self._takes(o.intent)}:
            raise LookupError(f"the state {here.path} has an option {intent!r}, but no such rule")
        return question

    def _wait(self, step: Macrostep, now: float) -> float | None:
        if (question := self._question) is None or not self.scene.can.timers:
            self._silence.cancel_timer()
            return None
        fresh = step.entered or self.scene.draft.asking is Asking.IN_FULL
        return self._silence.set_timer(question.wait, now, fresh=fresh, takes=self._takes)


def _delivery(scene: FullScene) -> Delivery:
    """What a child turned before it was locked no longer counts."""
    dials, family = scene.surroundings, scene.family
    speed = dials.speed.at(family.speed_steps if scene.may_change("speed") else 0)
    volume = dials.volume.at(family.volume_steps if scene.may_change("volume") else 0)
    return Delivery(speed, volume * (_SOFTLY if scene.draft.softly else 1))


def _prompt(scene: FullScene, question: Question) -> Prompt:
    player = question.player.name if question.player else None
    return Prompt(scene.machine.state, player, tuple(map(scene.words, question.choices)))
