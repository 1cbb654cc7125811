"""The tables that a conversation is written in: states, their questions and their rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

from voice_game.core.events import Command, Slots, Unsure
from voice_game.core.players import Player
from voice_game.core.speech import Line, Speech, Value
from voice_game.core.turn import Cue

Context_contra = TypeVar("Context_contra", contravariant=True)

MOST_OPTIONS = 3  # A young child cannot hold more in mind.
NEXT = "game.next"  # The shared state that ends the game, or re-enters its flow from the top.


class Signal(StrEnum):
    """The triggers that are not intents."""

    AT_ONCE = "at once"  # A state with such rules only routes; nobody rests in it.
    SAID = "said"  # The speech has ended.
    WAITED = "waited"  # The question's own wait has passed.
    NUDGE = "short silence"
    OFFER_HELP = "long silence"
    SLEEP = "endless silence"
    UNSURE = "unsure"
    MISS = "miss"
    TALK = "other talk"
    REMARK = "remark"
    CLAP = "clap"
    NOISE = "doubtful noise"
    ATTEMPT = "attempt"
    BUTTON = "button"
    TROUBLE = "trouble"
    RECOVERED = "recovered"
    CLOCK = "clock"  # A question is about to be put, so a grown-up's limits are looked at.
    CHANGED = "changed"  # A grown-up has changed something since the open question was put.
    PAIRING = "pairing"
    TIME_LEFT = "time left"  # She asks how long she may still play,
    PLEA = "plea"  # or for longer.
    WHY_NOT = "why not"  # "Why?", straight after she was told of a grown-up's limit.


SIGNALS = frozenset(Signal)


@dataclass(frozen=True)
class Option:
    """An answer that can be picked by sound: what is read out, and what it means."""

    label: Value
    intent: str
    slots: Slots = field(default_factory=dict)

    def taken(self) -> Command:
        """For a rule's `then`: as if she had said it."""
        return Command("", self.intent, self.slots)

    def proposed(self) -> Unsure:
        """For a rule's `then`: she is asked whether she wants it."""
        return Unsure("", self.intent, self.slots, loose=True)


@dataclass(frozen=True)
class Question:
    prompt: Speech  # Short, since it comes back after every aside.
    choices: tuple[Value, ...]  # One accepted phrase for each way of moving on.
    options: tuple[Option, ...] = ()
    detail: Speech = ()  # Read before the prompt the first time, and on "repeat".
    reminder: Speech = ()  # What she needs of the detail, when it comes back after an aside.
    listed: tuple[Option, ...] | None = None  # For "the first one". With None, all the options.
    costly: bool = False  # A wrong answer loses something, so a hint at one is checked.
    direct: bool = False  # The rules that are `only_if_asked` apply.
    hint: Line | None = None  # How to answer, for help.
    player: Player | None = None  # None when anyone may answer.
    wait: float | None = None  # Seconds until Signal.WAITED.
    likely: tuple[Line, ...] = ()  # To be rendered ahead, as the replies to `choices` are.

    def __post_init__(self) -> None:
        _require_sequences(self, "prompt", "choices", "options", "detail", "reminder")

    @property
    def in_order(self) -> tuple[Option, ...]:
        return self.options if self.listed is None else self.listed


@dataclass(frozen=True)
class Rule(Generic[Context_contra]):
    """On an intent or signal, if `when` holds: `do`, then go `to` a state or stay.

    The first rule that holds wins, and a state's own rules come before its parent's.
    """

    on: str
    when: Callable[[Context_contra], bool] | None = None
    do: Callable[[Context_contra], None] | None = None
    to: str | None = None
    # A follow-on trigger.
    then: Signal | Callable[[Context_contra], Command | Unsure] | None = None
    refusal: str | None = None  # A line that says why not. Help never offers such a command.
    only_if_asked: bool = False  # Listened for only after "Once more?" and the like.


@dataclass(frozen=True)
class State(Generic[Context_contra]):
    """With `ask` it waits for an answer. Without, it tells something and leaves on Signal.SAID."""

    name: str
    rules: tuple[Rule[Context_contra], ...] = ()
    enter: Callable[[Context_contra], None] | None = None  # Not run on return from an aside.
    ask: Callable[[Context_contra], Question] | None = None
    children: tuple["State[Context_contra]", ...] = ()  # Entering a parent enters the first.

    # The shared states use these, and dialogue/chart.py explains them. A game needs none.
    tags: tuple[str, ...] = ()
    history: str | None = None
    forward_to: str | None = None
    ignores: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _require_sequences(self, "rules", "children")


def _require_sequences(table: object, *fields: str) -> None:
    """A tuple of one is easily written without its comma."""
    for name in fields:
        if not isinstance(getattr(table, name), tuple | list):
            raise TypeError(f"{name} must be a tuple, with a comma after a lone item")


def yes_or_no(*prompt: Line, detail: Speech = (), player: Player | None = None) -> Question:
    yes, no = Line("word.yes"), Line("word.no")
    return Question(
        prompt=(*prompt, Cue.SPEAK_NOW),
        choices=(yes, no),
        options=(Option(yes, "yes"), Option(no, "no")),
        listed=(),
        detail=detail,
        hint=Line("hint.yes_or_no"),
        player=player,
    )
