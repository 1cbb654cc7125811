"""Builds the one `transitions` machine from the tables of states, and answers questions on it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from transitions.core import EventData
from transitions.extensions.nesting import HierarchicalMachine, NestedState

from voice_game.core.speech import Line
from voice_game.core.statechart import Rule, Signal, State

_SIGNALS = frozenset(Signal)


class Model(Protocol):
    state: str

    def say(self, line: Line, /) -> None: ...

    def on_rule(self) -> None: ...

    def on_entry(self) -> None: ...


class _DottedState(NestedState):
    separator = "."


class _Machine(HierarchicalMachine):
    state_cls = _DottedState


@dataclass(frozen=True)
class Vertex:
    path: str
    state: State[Any]
    parent: "Vertex | None"

    @property
    def lineage(self) -> tuple["Vertex", ...]:
        """This state, then those that hold it, outward."""
        return (self, *(self.parent.lineage if self.parent else ()))


class Chart:
    """Holds no conversation's state, so one chart serves any number of them, on one thread."""

    def __init__(self, roots: Iterable[State[Any]]) -> None:
        self.nodes = {node.path: node for root in roots for node in _walk(root, None)}
        self._rules = {
            path: tuple(rule for holder in node.lineage for rule in holder.state.rules)
            for path, node in self.nodes.items()
        }
        self._machine = _Machine(
            model=None,
            states=[self._describe(node) for node in self.nodes.values() if not node.parent],
            initial=None,
            queued=True,
            send_event=True,
            auto_transitions=False,
        )
        for node in self.nodes.values():
            for rule in node.state.rules:
                self._add(node, rule)
        self._triggers = {
            path: frozenset(rule.on for rule in rules) for path, rules in self._rules.items()
        }

    def fire(self, model: Model, trigger: str) -> None:
        if self.takes(model.state, trigger):
            self._machine.trigger_event(model, trigger)

    def takes(self, path: str, trigger: str) -> bool:
        return trigger in self._triggers[path]

    def rules(self, path: str) -> tuple[Rule[Any], ...]:
        """The rules in force in a state, in the order in which they are tried."""
        return self._rules[path]

    def intents(self, path: str, *, asked: bool = False) -> frozenset[str]:
        """What is listened for in a state."""
        heard = (rule.on for rule in self._rules[path] if asked or not rule.only_if_asked)
        return frozenset(heard) - _SIGNALS

    def answers(self, path: str, *, asked: bool = False) -> frozenset[str]:
        """The intents that only this state takes, which are the answers to its question."""
        parent = self.nodes[path].parent
        inherited = self._triggers[parent.path] if parent else frozenset()
        return self.intents(path, asked=asked) - inherited

    def target(self, node: Vertex, name: str) -> str:
        """A rule's `to` is looked for in its own state, and then in each that holds it."""
        paths = (*(f"{holder.path}.{name}" for holder in node.lineage), name)
        if path := next((path for path in paths if path in self.nodes), None):
            return path
        raise LookupError(f"a rule of {node.path} goes to {name!r}, which is not a state")

    def _describe(self, node: Vertex) -> dict[str, Any]:
        children = [self.nodes[f"{node.path}.{child.name}"] for child in node.state.children]
        return {
            "name": node.state.name,
            "on_enter": self._entry(node),
            "children": list(map(self._describe, children)),
            "initial": children[0].state.name if children else None,
        }

    def _entry(self, node: Vertex) -> Callable[[EventData], None]:
        routes = any(rule.on == Signal.AT_ONCE for rule in node.state.rules)

        def enter(event: EventData) -> None:
            model: Any = event.model
            model.on_entry()
            if node.state.enter:
                node.state.enter(model)
            if routes:
                self._machine.trigger_event(model, Signal.AT_ONCE)

        return enter

    def _add(self, node: Vertex, rule: Rule[Any]) -> None:
        def holds(event: EventData) -> bool:
            return rule.when is None or bool(rule.when(event.model))

        def act(event: EventData) -> None:
            model: Any = event.model
            model.on_rule()
            if rule.refusal:
                model.say(Line(rule.refusal))
            if rule.do:
                rule.do(model)

        target = self.target(node, rule.to) if rule.to else None
        self._machine.add_transition(rule.on, node.path, target, conditions=holds, before=act)


def _walk(state: State[Any], parent: Vertex | None) -> Iterator[Vertex]:
    node = Vertex(f"{parent.path}.{state.name}" if parent else state.name, state, parent)
    yield node
    for child in state.children:
        yield from _walk(child, node)
