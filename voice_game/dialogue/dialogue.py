"""An event and the time go in; a turn, and what to save and report, come out. No I/O."""

from dataclasses import dataclass

from voice_game.core.events import (
    Button,
    Clap,
    Event,
    Heard,
    Notice,
    Recovered,
    SpeechEnded,
    TimeUp,
    Trouble,
)
from voice_game.core.players import Player
from voice_game.core.request import Request
from voice_game.core.speech import Line, Value
from voice_game.core.statechart import Question, Signal
from voice_game.core.turn import Delivery, Entry, IntentFilter, Part, Say, SlotList, Turn
from voice_game.dialogue import seating
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Snapshot
from voice_game.dialogue.scene import Asking, Draft, FullScene, Report, Surroundings
from voice_game.dialogue.silence import Silence
from voice_game.dialogue.states.places import ASLEEP, GAME, SETUP, is_within

_SIGNALS = {Clap: Signal.CLAP, Button: Signal.BUTTON, Recovered: Signal.RECOVERED}
_NEVER_FORWARDED = (Signal.SAID, Signal.TALK)


@dataclass(frozen=True)
class Reaction:
    turn: Turn
    tables: tuple[Report, ...] = ()
    ending: Report | None = None


class Dialogue:
    def __init__(
        self, content: Content, surroundings: Surroundings, request: Request, saved: Snapshot
    ) -> None:
        self.scene = FullScene(content, surroundings, request, saved)
        self.intent_filter = IntentFilter(frozenset())
        self._chart = content.chart
        self._silence = Silence(surroundings.timing)
        self._question: Question | None = None
        self._narrator = Narrator(self.scene)

    @property
    def state(self) -> str:
        return self.scene.state

    @property
    def asleep(self) -> bool:
        return is_within(self.state, ASLEEP)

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
    def prompt(self) -> Report | None:
        """The `prompt` event, or None while the speaker has more to say."""
        if self.scene.speaking or (question := self._question) is None:
            return None
        return {
            "event": "prompt",
            "state": self.state,
            "player": question.player and question.player.name,
            "choices": [self._narrator.words(choice) for choice in question.choices],
        }

    def sketch(self) -> list[str]:
        return self.scene.game.sketch(self.scene.match) if self.scene.last_match else []

    def snapshot(self) -> Snapshot:
        return self.scene.snapshot()

    def notice(self, notice: Notice) -> Say:
        return Say(self._narrator.words(Line(f"notice.{notice}")))

    def start(self, now: float) -> Reaction:
        self.scene.say(*map(self.notice, self.scene.surroundings.notices))
        self._fire(Signal.AT_ONCE)
        return self._react(now)

    def handle(self, event: Event, now: float) -> Reaction | None:
        """None when the event changes nothing, so that the turn under way goes on."""
        self.scene.draft = Draft()
        self.scene.heard = event if isinstance(event, Heard) else Heard("")
        if trigger := self._trigger(event, now):
            self._fire(trigger)
        if not self.scene.draft.acted:
            return None
        if isinstance(event, Heard | Clap | Button):
            self._silence.broken()
        return self._react(now)

    def _trigger(self, event: Event, now: float) -> str | None:
        match event:
            case Heard(intent=None, sure=sure):
                return Signal.TALK if sure else Signal.MISS
            case Heard(intent=intent, sure=sure):
                listened = self.intent_filter.intents
                return (intent if sure else Signal.UNSURE) if intent in listened else None
            case SpeechEnded():
                self._speech_ended(now)
                return Signal.SAID
            case TimeUp():
                return self._silence.time_up(now, self._takes)
            case Trouble(notice):
                self.scene.notice = notice
                return Signal.TROUBLE
        return _SIGNALS.get(type(event))

    def _speech_ended(self, now: float) -> None:
        self.scene.speaking = False
        self._narrator.speech_ended()
        if self._question:
            self._silence.question_ended(now)

    def _takes(self, trigger: str) -> bool:
        forwarded = self.scene.in_repair and self._chart.takes(self.scene.interrupted, trigger)
        return forwarded or self._chart.takes(self.state, trigger)

    def _fire(self, trigger: str | None) -> None:
        reply = self.scene.draft
        while trigger:
            own = self._chart.takes(self.state, trigger) or trigger in _NEVER_FORWARDED
            if self.scene.in_repair and not own:
                self._chart.fire(self.scene, Signal.FORWARD)
            self._chart.fire(self.scene, trigger)
            trigger, reply.then = reply.then, None

    def _react(self, now: float) -> Reaction:
        scene = self.scene
        ask = self._chart.nodes[self.state].state.ask
        self._question = question = ask(scene) if ask else None
        speech = self._narrator.speech(question)
        self._keep_place(question)
        scene.speaking = True
        self.intent_filter = _intent_filter(scene)
        delivery = Delivery(
            scene.surroundings.speed.at(scene.family.speed_steps),
            scene.surroundings.volume.at(scene.family.volume_steps),
        )
        likely = question.likely if question else ()
        upcoming = tuple(Say(self._narrator.words(line)) for line in likely)
        turn = Turn(speech, self.intent_filter, delivery, self._wait(question, now), upcoming)
        return Reaction(turn, tuple(scene.draft.tables), scene.draft.ending)

    def _keep_place(self, question: Question | None) -> None:
        if self.scene.in_repair:
            return
        self.scene.interrupted, self.scene.question = self.state, question
        if is_within(self.state, GAME) or is_within(self.state, SETUP):
            self.scene.bookmark = self.state

    def _wait(self, question: Question | None, now: float) -> float | None:
        if question is None or self.scene.words_only:
            self._silence.cancel_timer()
            return None
        fresh = self.scene.draft.entered or self.scene.draft.asking is Asking.IN_FULL
        return self._silence.set_timer(question.wait, now, fresh=fresh, takes=self._takes)


class Narrator:
    """Whatever a child cuts off with an aside is said again, since she cannot glance back at it."""

    def __init__(self, scene: FullScene) -> None:
        self.scene = scene
        self._detail_unheard = False

    def words(self, value: Value) -> str:
        return self.scene.content.lines.words(value, self.scene.line_uses)

    def speech_ended(self) -> None:
        if not self.scene.in_repair:
            self._detail_unheard = False

    def speech(self, question: Question | None) -> tuple[Part, ...]:
        scene, reply = self.scene, self.scene.draft
        said = tuple(reply.speech)
        if question is None and not reply.entered:
            return (*said, *scene.told)
        if not scene.in_repair and (reply.repeatable or reply.entered):
            scene.told = said if reply.repeatable else ()
        return (*said, *self._ask(question)) if question else said

    def _ask(self, question: Question) -> list[Part]:
        """A new question gets new wording. One that comes back is put as it was."""
        scene, reply = self.scene, self.scene.draft
        if reply.asking is None:
            is_new = reply.entered or self._detail_unheard
            reply.asking = Asking.IN_FULL if is_new else Asking.BRIEFLY
        if not scene.in_repair:
            self._detail_unheard = reply.asking is Asking.IN_FULL
        speech = {
            Asking.IN_FULL: (*question.detail, *question.prompt),
            Asking.BRIEFLY: question.prompt,
            Asking.NOT_AGAIN: (),
        }[reply.asking]
        word = scene.content.lines.vary if reply.entered else scene.content.lines.words
        return [Say(word(p, scene.line_uses)) if isinstance(p, Line) else p for p in speech]


def _intent_filter(scene: FullScene) -> IntentFilter:
    chart, state = scene.content.chart, scene.state
    if not scene.in_repair:
        return IntentFilter(chart.intents(state), chart.answers(state), _lists(scene, state))
    missed = chart.answers(scene.interrupted, asked=True)
    passed_on = chart.intents(scene.interrupted, asked=True)
    own = chart.answers(state) - (passed_on - missed)
    any_sound = chart.takes(state, Signal.TALK)
    # Only a repair with a question of its own stops expecting the answer that it missed.
    expected = own if own and not any_sound else own | missed
    intents = chart.intents(state) | passed_on
    return IntentFilter(intents, expected, _lists(scene, scene.interrupted), any_sound)


def _lists(scene: FullScene, state: str) -> tuple[SlotList, ...]:
    if not is_within(state, GAME):
        return (_names(seating.known_players(scene)),)
    pieces = scene.game.slot_lists(scene.match.position, scene.pieces)
    return (_names(scene.match.setup.players), *pieces)


def _names(players: tuple[Player, ...]) -> SlotList:
    return SlotList("player", tuple(Entry(p.name, (p.name, *p.sounds_like)) for p in players))
