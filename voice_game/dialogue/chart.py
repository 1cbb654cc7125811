"""The statechart: all that decides which transition is taken.

Theory of operation
-------------------

The conversation is written as tables of `State` and `Rule`. `Chart` builds one queued
`transitions.HierarchicalMachine` from them, and holds no conversation's state, so it serves any
number of them on one thread. An `Interpreter` is one conversation's place in it.

A trigger is an intent or a `Signal`. The first rule for it whose guard holds is taken, and a
state's own rules come before its parent's. A state with rules for `Signal.AT_ONCE` only routes, so
one trigger may pass through several states before the machine comes to rest.

Four features are added to what `transitions` has:

Tags
    `State.tags` hold for a state and all inside it. Whoever needs to know where the machine is
    asks for a `Tag`, and never looks at a name.
History
    `State.history` names a tag. Entering that state returns to the last one so tagged in which the
    machine rested, without entering it again. It is how an aside comes back to its question.
Forwarding
    Inside a state with `State.forward_to`, a trigger that no rule names first moves the machine
    there, and is then tried again, unless it is among `State.ignores`. With history, it lets a
    child answer the real question in the middle of a repair, and no game knows of repairs.
Follow-on triggers
    `Rule.then` gives a signal or a command, which is fired once the machine has come to rest. It
    is how "yes" to "Did you say crab?" becomes "crab". If it gives an `Unsure`, she is asked first.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Protocol

from transitions.core import EventData
from transitions.extensions.nesting import HierarchicalMachine, NestedState

from voice_game.core.events import Command, Recognition, Unsure
from voice_game.core.speech import Line
from voice_game.core.statechart import SIGNALS, Rule, Signal, State

FORWARD = "anything else"  # The trigger that takes a state's `forward_to`.

_MOST_RULES = 1000  # In one macrostep. More can only be a loop.


class Tag(StrEnum):
    TOPIC = auto()  # Anything but a repair. A repair comes back to the last of these.
    BOOKMARK = auto()  # A pause, a sleep or a restart comes back to the last of these.
    GAME = auto()  # A game is being played.
    SEATED = auto()  # A match's players are at the table, and a save brings this question back.
    GAME_OVER = auto()
    PAUSED = auto()
    ASLEEP = auto()
    ANY_SOUND = auto()  # A noise with no words is an answer.
    LESSON = auto()  # A child is teaching the speaker her voice.
    TAKES_EXAMPLES = auto()  # Whatever she says is the word that is being taught.
    ASKS_NAME = auto()  # She may answer with a name of her own.
    SHELF = auto()  # She is playing with her toys, or visiting the animals.
    HOLDING = auto()  # Nothing is asked, and the topic's question is listened for as it was.


class Context(Protocol):
    """What guards and actions are given."""

    heard: Recognition

    def say(self, line: Line, /) -> None: ...


@dataclass(frozen=True, eq=False)
class Vertex:
    """A state in its place in the chart, with what it inherits."""

    path: str
    state: State[Any]
    parent: "Vertex | None"

    @cached_property
    def lineage(self) -> tuple["Vertex", ...]:
        """This state, then those that hold it, outward."""
        return (self, *(self.parent.lineage if self.parent else ()))

    @cached_property
    def rules(self) -> tuple[Rule[Any], ...]:
        """Those in force here, in the order in which they are tried."""
        return tuple(rule for holder in self.lineage for rule in holder.state.rules)

    @cached_property
    def triggers(self) -> frozenset[str]:
        return frozenset(rule.on for rule in self.rules)

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for holder in self.lineage for tag in holder.state.tags)

    @property
    def routes(self) -> bool:
        return any(rule.on == Signal.AT_ONCE for rule in self.state.rules)

    def forwards(self, trigger: str) -> bool:
        states = [holder.state for holder in self.lineage]
        kept = trigger in self.triggers or any(trigger in state.ignores for state in states)
        return not kept and any(state.forward_to for state in states)

    def intents(self, *, asked: bool = False) -> frozenset[str]:
        """What is listened for here. `asked` is for after "Once more?" and the like."""
        return frozenset(r.on for r in self.rules if asked or not r.only_if_asked) - SIGNALS

    def answers(self, *, asked: bool = False) -> frozenset[str]:
        """The intents that only this state takes, which are the answers to its question."""
        return self.intents(asked=asked) - (self.parent.triggers if self.parent else frozenset())


@dataclass
class Macrostep:
    """What one trigger did, with all that followed from it."""

    rules_taken: int = 0
    entered: bool = False  # The state is new, and not one come back to.
    follow_on: Signal | Command | Unsure | None = None  # Still to be fired.

    @property
    def acted(self) -> bool:
        return self.rules_taken > 0


class Interpreter:
    """One conversation's place in the chart, and the model that `transitions` moves."""

    def __init__(self, chart: "Chart", context: Context) -> None:
        self.context = context
        self.state = next(iter(chart.vertices))
        self.step = Macrostep()
        self._chart = chart
        self._history: dict[str, str] = {}
        self._rest()

    def copy(self, context: Context) -> "Interpreter":
        other = copy.copy(self)
        other.context, other._history = context, dict(self._history)
        return other

    @property
    def here(self) -> Vertex:
        return self._chart.vertices[self.state]

    def last(self, tag: str) -> Vertex | None:
        """The last state with this tag in which the machine rested."""
        return self._chart.vertices.get(self._history.get(tag, ""))

    def remember(self, tag: str, path: str) -> None:
        """Give history a state, such as one from a save."""
        self._history[tag] = path

    def fire(self, trigger: str) -> Macrostep:
        self.step = step = Macrostep()
        self._try(trigger)
        while follow_on := step.follow_on:
            step.follow_on = None
            if isinstance(follow_on, Command | Unsure):
                self.context.heard = follow_on
                self._try(follow_on.intent if isinstance(follow_on, Command) else Signal.UNSURE)
            else:
                self._try(follow_on)
        if self.here.routes:
            raise RuntimeError(f"no rule of the state {self.state} holds")
        if step.acted:
            self._rest()
        return step

    def take(self, rule: Rule[Any]) -> None:
        self.step.rules_taken += 1
        if self.step.rules_taken > _MOST_RULES:
            raise RuntimeError(f"the rules go round for ever, through the state {self.state}")
        if rule.refusal:
            self.context.say(Line(rule.refusal))
        if rule.do:
            rule.do(self.context)
        if then := rule.then:
            self.step.follow_on = then if isinstance(then, Signal) else then(self.context)

    def enter(self, vertex: Vertex) -> None:
        history = vertex.state.history
        self.step.entered = history is None
        if vertex.state.enter:
            vertex.state.enter(self.context)
        if history:
            self.state = self._history[history]
        elif vertex.routes:
            self._chart.trigger(self, Signal.AT_ONCE)

    def _try(self, trigger: str) -> None:
        if self.here.forwards(trigger):
            self._chart.trigger(self, FORWARD)
        if trigger in self.here.triggers:
            self._chart.trigger(self, trigger)

    def _rest(self) -> None:
        self._history |= dict.fromkeys(self.here.tags, self.state)


class _DottedState(NestedState):
    separator = "."


class _Machine(HierarchicalMachine):
    state_cls = _DottedState


class Chart:
    """A conversation starts in the first of `roots`."""

    def __init__(self, roots: Iterable[State[Any]]) -> None:
        self.vertices = vertices_of(roots)
        self._machine = _Machine(
            model=None,
            states=[self._describe(each) for each in self.vertices.values() if not each.parent],
            initial=None,
            queued=True,
            send_event=True,
            auto_transitions=False,
        )
        for vertex in self.vertices.values():
            for rule in own_rules(vertex.state):
                self._add(vertex, rule)

    def trigger(self, interpreter: Interpreter, trigger: str) -> None:
        self._machine.trigger_event(interpreter, trigger)

    def _describe(self, vertex: Vertex) -> dict[str, Any]:
        children = [self.vertices[f"{vertex.path}.{child.name}"] for child in vertex.state.children]
        return {
            "name": vertex.state.name,
            "on_enter": lambda event: event.model.enter(vertex),
            "children": list(map(self._describe, children)),
            "initial": children[0].state.name if children else None,
        }

    def _add(self, vertex: Vertex, rule: Rule[Any]) -> None:
        def holds(event: EventData) -> bool:
            interpreter: Any = event.model
            return rule.when is None or bool(rule.when(interpreter.context))

        def take(event: EventData) -> None:
            interpreter: Any = event.model
            interpreter.take(rule)

        target = rule.to and find_target(self.vertices, vertex, rule.to).path
        self._machine.add_transition(rule.on, vertex.path, target, conditions=holds, before=take)


def own_rules(state: State[Any]) -> tuple[Rule[Any], ...]:
    """A state's rules, and the one that its `forward_to` stands for."""
    return (*state.rules, *([Rule(FORWARD, to=state.forward_to)] if state.forward_to else []))


def vertices_of(roots: Iterable[State[Any]]) -> dict[str, Vertex]:
    return {vertex.path: vertex for root in roots for vertex in _walk(root, None)}


def find_target(vertices: dict[str, Vertex], source: Vertex, name: str) -> Vertex:
    """A rule's `to` is looked for in its own state, and then in each that holds it."""
    for path in (*(f"{holder.path}.{name}" for holder in source.lineage), name):
        if path in vertices:
            return vertices[path]
    raise LookupError(f"a rule of {source.path} goes to {name!r}, which is not a state")


def _walk(state: State[Any], parent: Vertex | None) -> Iterator[Vertex]:
    vertex = Vertex(f"{parent.path}.{state.name}" if parent else state.name, state, parent)
    yield vertex
    for child in state.children:
        yield from _walk(child, vertex)
