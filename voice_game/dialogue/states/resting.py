"""Paused, and asleep."""

from voice_game.core.flow import Question, Rule, Signal, State
from voice_game.core.speech import Line
from voice_game.core.turn import Cue
from voice_game.dialogue.conversation import Conversation, Plan
from voice_game.dialogue.states import places

_SECOND_CHANCE = 12.0  # Seconds in which a second doubtful wake phrase makes up for the first.


def chime(talk: Conversation) -> None:
    talk.bookmark = None  # A game from before the power went is offered, not resumed unasked.
    if talk.surroundings.may_wake():
        talk.say(Cue.CHIME)
    else:
        talk.reply.speech.clear()


def say_goodbye(talk: Conversation) -> None:
    talk.say(Line("stop.in_game" if talk.unfinished else "stop.idle"), Cue.SLEEP)


def doze_off(talk: Conversation) -> None:
    talk.say(Line("sleepy"), Cue.SLEEP)


def tell_trouble(talk: Conversation) -> None:
    talk.say(Line(f"notice.{talk.notice}"))


def _may_wake(talk: Conversation) -> bool:
    return talk.surroundings.may_wake()


def named_game(talk: Conversation) -> str | None:
    return str(talk.slots["game"]) if "game" in talk.slots else None


def wants_other_game(talk: Conversation) -> bool:
    entry = talk.content.menu.get(named_game(talk) or "")
    return talk.unfinished and entry is not None and entry.variant.name != talk.match.setup.variant


def note_guess(talk: Conversation) -> None:
    talk.guess = talk.heard


def _wakes_for_other_game(talk: Conversation) -> bool:
    return _may_wake(talk) and wants_other_game(talk)


def _wakes_in_game(talk: Conversation) -> bool:
    in_game = places.is_within(talk.bookmark or "", places.GAME)
    return _may_wake(talk) and talk.unfinished and in_game


def _plan_named_game(talk: Conversation) -> None:
    talk.plan = Plan(named_game(talk))


def _waking(trigger: str) -> tuple[Rule[Conversation], ...]:
    return (
        Rule(trigger, when=_wakes_for_other_game, to="awake.are-you-sure"),
        Rule(trigger, when=_wakes_in_game, to=places.CARRY_ON),
        Rule(trigger, when=_may_wake, do=_plan_named_game, to=places.HELLO),
    )


def _ask_asleep(talk: Conversation) -> Question:
    return Question(prompt=(), choices=(Line("phrase.wake"),))


def _ask_stirring(talk: Conversation) -> Question:
    return Question(prompt=(), choices=(Line("phrase.wake"),), wait=_SECOND_CHANCE)


def _ask_paused(talk: Conversation) -> Question:
    return Question(prompt=(Line("paused"),), choices=(Line("phrase.resume"),))


ASLEEP: State[Conversation] = State(
    places.ASLEEP,
    rules=(*_waking(Signal.BUTTON), Rule(Signal.TROUBLE, when=_may_wake, do=tell_trouble)),
    children=(
        State(
            "deep",
            ask=_ask_asleep,
            rules=(*_waking("wake"), Rule(Signal.UNSURE, when=_may_wake, to="stirring")),
        ),
        State(
            "stirring",
            ask=_ask_stirring,
            rules=(*_waking("wake"), *_waking(Signal.UNSURE), Rule(Signal.WAITED, to="deep")),
        ),
    ),
)

PAUSED: State[Conversation] = State(
    "paused",
    ask=_ask_paused,
    rules=(
        Rule("resume", to=places.CARRY_ON),
        Rule("wake", to=places.CARRY_ON),
        Rule(Signal.BUTTON, to=places.CARRY_ON),
        Rule("help"),
        Rule("repeat"),
        Rule("stop", do=say_goodbye, to=places.ASLEEP),
        Rule(Signal.UNSURE, do=note_guess, to="repair.check"),
        Rule(Signal.SLEEP, do=doze_off, to=places.ASLEEP),
        Rule(Signal.TROUBLE, do=tell_trouble),
    ),
)
