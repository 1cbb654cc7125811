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
from voice_game.core.flow import Question, Signal
from voice_game.core.request import Request
from voice_game.core.speech import Line
from voice_game.core.turn import Delivery, Listening, Say, Turn
from voice_game.dialogue.content import Content
from voice_game.dialogue.conversation import Asking, Conversation, Reply, Report
from voice_game.dialogue.listening import listening_for
from voice_game.dialogue.memory import Snapshot
from voice_game.dialogue.narrator import Narrator
from voice_game.dialogue.silence import Silence
from voice_game.dialogue.states import ASLEEP, GAME, SETUP, is_within
from voice_game.dialogue.surroundings import Surroundings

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
        self.talk = Conversation(content, surroundings, request, saved)
        self.listening = Listening(frozenset())
        self._chart = content.chart
        self._silence = Silence(surroundings.timing)
        self._question: Question | None = None
        self._narrator = Narrator(self.talk)

    @property
    def state(self) -> str:
        return self.talk.state

    @property
    def asleep(self) -> bool:
        return is_within(self.state, ASLEEP)

    @property
    def playing(self) -> bool:
        return self.talk.unfinished

    @property
    def scores(self) -> dict[str, int]:
        if (match := self.talk.last_match) is None:
            return {}
        names = (player.name for player in match.setup.players)
        return dict(zip(names, self.talk.game.scores(match.position), strict=True))

    @property
    def prompt(self) -> Report | None:
        """The `prompt` event, or None while the speaker has more to say."""
        if self.talk.speaking or (question := self._question) is None:
            return None
        return {
            "event": "prompt",
            "state": self.state,
            "player": question.player and question.player.name,
            "choices": [self._narrator.words(choice) for choice in question.choices],
        }

    def sketch(self) -> list[str]:
        return self.talk.game.sketch(self.talk.match) if self.talk.last_match else []

    def snapshot(self) -> Snapshot:
        return self.talk.snapshot()

    def notice(self, notice: Notice) -> Say:
        return Say(self._narrator.words(Line(f"notice.{notice}")))

    def start(self, now: float) -> Reaction:
        self.talk.say(*map(self.notice, self.talk.surroundings.notices))
        self._fire(Signal.AT_ONCE)
        return self._react(now)

    def handle(self, event: Event, now: float) -> Reaction | None:
        """None when the event changes nothing, so that the turn under way goes on."""
        self.talk.reply = Reply()
        self.talk.heard = event if isinstance(event, Heard) else Heard("")
        if trigger := self._trigger(event, now):
            self._fire(trigger)
        if not self.talk.reply.acted:
            return None
        if isinstance(event, Heard | Clap | Button):
            self._silence.broken()
        return self._react(now)

    def _trigger(self, event: Event, now: float) -> str | None:
        match event:
            case Heard(intent=None, sure=sure):
                return Signal.TALK if sure else Signal.MISS
            case Heard(intent=intent, sure=sure):
                listened = self.listening.intents
                return (intent if sure else Signal.UNSURE) if intent in listened else None
            case SpeechEnded():
                self._speech_ended(now)
                return Signal.SAID
            case TimeUp():
                return self._silence.time_up(now, self._takes)
            case Trouble(notice):
                self.talk.notice = notice
                return Signal.TROUBLE
        return _SIGNALS.get(type(event))

    def _speech_ended(self, now: float) -> None:
        self.talk.speaking = False
        self._narrator.speech_ended()
        if self._question:
            self._silence.question_ended(now)

    def _takes(self, trigger: str) -> bool:
        forwarded = self.talk.in_repair and self._chart.takes(self.talk.interrupted, trigger)
        return forwarded or self._chart.takes(self.state, trigger)

    def _fire(self, trigger: str | None) -> None:
        reply = self.talk.reply
        while trigger:
            own = self._chart.takes(self.state, trigger) or trigger in _NEVER_FORWARDED
            if self.talk.in_repair and not own:
                self._chart.fire(self.talk, Signal.FORWARD)
            self._chart.fire(self.talk, trigger)
            trigger, reply.then = reply.then, None

    def _react(self, now: float) -> Reaction:
        talk = self.talk
        ask = self._chart.nodes[self.state].state.ask
        self._question = question = ask(talk) if ask else None
        speech = self._narrator.speech(question)
        self._keep_place(question)
        talk.speaking = True
        self.listening = listening_for(talk)
        delivery = Delivery(
            talk.surroundings.speed.at(talk.family.speed_steps),
            talk.surroundings.volume.at(talk.family.volume_steps),
        )
        likely = question.likely if question else ()
        upcoming = tuple(Say(self._narrator.words(line)) for line in likely)
        turn = Turn(speech, self.listening, delivery, self._wait(question, now), upcoming)
        return Reaction(turn, tuple(talk.reply.tables), talk.reply.ending)

    def _keep_place(self, question: Question | None) -> None:
        if self.talk.in_repair:
            return
        self.talk.interrupted, self.talk.question = self.state, question
        if is_within(self.state, GAME) or is_within(self.state, SETUP):
            self.talk.bookmark = self.state

    def _wait(self, question: Question | None, now: float) -> float | None:
        if question is None or self.talk.words_only:
            self._silence.cancel_timer()
            return None
        fresh = self.talk.reply.entered or self.talk.reply.asking is Asking.IN_FULL
        return self._silence.set_timer(question.wait, now, fresh=fresh, takes=self._takes)
