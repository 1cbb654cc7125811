"""Draws docs/states.md from the machine. Run it after changing a state or a rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from voice_game.app.plugins import load_content
from voice_game.core.statechart import Rule, Signal
from voice_game.dialogue.chart import Chart, Vertex, find_target, own_rules
from voice_game.settings.loading import default_settings

PAGE = Path(__file__).resolve().parents[1] / "docs" / "states.md"

_INTRODUCTION = """\
# States

The whole conversation is one hierarchical state machine, shown here a group of states at a time.
`tools/state_diagrams.py` draws this page from the machine, and a test fails when it is stale.

A rounded state asks a question and waits. A square one speaks and moves on, and a hexagon only
routes. A circle is a history state: it goes back to the question that was left.
A double-sided box is a group with a section of its own, and a dashed one lies outside the
group being shown. An arrow names its triggers: intents, or signals such as `said` (the speech has
ended) and `miss` (somebody was not understood). Its condition is in brackets. The first rule that
holds wins, so a bare arrow means "otherwise", and a state's own rules come before its group's.
Under each diagram are the rules that stay in their state, and those that hold in the whole group.
"""
_MOST_ABREAST = 6  # More boxes in a row shrink the words on a page.

_Group = Vertex | None  # None is the top level.
_Arrows = dict[tuple[str, str], list[Rule[Any]]]  # By source and target.


def page(chart: Chart) -> str:
    groups = [None, *(vertex for vertex in chart.vertices.values() if vertex.state.children)]
    return "\n".join([_INTRODUCTION, *(line for g in groups for line in _section(chart, g))])


def _section(chart: Chart, group: _Group) -> Iterator[str]:
    members = [vertex for vertex in chart.vertices.values() if vertex.parent is group]
    yield f"## `{group.path}`\n" if group else "## Top level\n"
    yield "```mermaid"
    yield "\n    ".join(_diagram(members, _arrows(chart, members)))
    yield "```\n"
    rows = [f"| {name} | {cell} |" for name, cell in _other_rules(chart, group, members) if cell]
    if rows:
        yield "\n".join(["| State | Also takes |", "|---|---|", *rows, ""])


def _arrows(chart: Chart, members: list[Vertex]) -> _Arrows:
    """An arrow into a group that is shown stops at its box."""
    shown = {member.path for member in members}
    arrows: _Arrows = defaultdict(list)
    for member in members:
        for rule in own_rules(member.state):
            if rule.to:
                target = find_target(chart.vertices, member, rule.to)
                path = next((n.path for n in target.lineage if n.path in shown), target.path)
                if not (member.state.children and path == member.path):
                    arrows[member.path, path].append(rule)
    return arrows


def _diagram(members: list[Vertex], arrows: _Arrows) -> Iterator[str]:
    shown = {member.path for member in members}
    widest = max(Counter(source for source, _ in arrows).values(), default=0)
    yield f"flowchart {'LR' if widest > _MOST_ABREAST else 'TD'}"
    outside = dict.fromkeys(target for _, target in arrows if target not in shown)
    yield from (_id(member.path) + _shape(member) for member in members)
    yield from (f'{_id(path)}["{path}"]:::outside' for path in outside)
    for (source, target), rules in arrows.items():
        label = "<br>".join(_labels(rules))
        yield f"{_id(source)} -->" + (f'|"{label}"|' if label else "") + f" {_id(target)}"
    if outside:
        yield "classDef outside stroke-dasharray: 4 4"


def _other_rules(chart: Chart, group: _Group, members: list[Vertex]) -> Iterator[tuple[str, str]]:
    """Rules that stay put, and those of the whole group, which as arrows would hide the rest."""
    if group:
        by_target: dict[str, list[Rule[Any]]] = defaultdict(list)
        for rule in own_rules(group.state):
            by_target[
                f" → `{find_target(chart.vertices, group, rule.to).path}`" if rule.to else ""
            ].append(rule)
        yield "every state", "<br>".join(_triggers(rules) + to for to, rules in by_target.items())
    for member in (member for member in members if not member.state.children):
        yield f"`{member.state.name}`", _triggers(r for r in member.state.rules if not r.to)


def _triggers(rules: Iterable[Rule[Any]]) -> str:
    return ", ".join(dict.fromkeys(rule.on for rule in rules))


def _labels(rules: list[Rule[Any]]) -> Iterator[str]:
    """A line for each condition, with the triggers that share it."""
    by_condition: dict[str, list[Rule[Any]]] = defaultdict(list)
    for rule in rules:
        by_condition[_condition(rule)].append(rule)
    for condition, sharing in by_condition.items():
        triggers = _triggers(rule for rule in sharing if rule.on != Signal.AT_ONCE)
        if label := f"{triggers} {condition}".strip():
            yield label


def _condition(rule: Rule[Any]) -> str:
    if rule.when is None:
        return "[if asked]" if rule.only_if_asked else ""
    name = rule.when.__qualname__.partition(".")[0]  # A closure is known by its maker.
    return f"[{name.strip('_').replace('_', ' ')}]"


def _shape(vertex: Vertex) -> str:
    name = f'"{vertex.state.name}"'
    if vertex.state.children:
        return f"[[{name}]]"
    if vertex.state.history:
        return f"(({name}))"
    if vertex.routes:
        return "{{" + name + "}}"
    return f"([{name}])" if vertex.state.ask else f"[{name}]"


def _id(path: str) -> str:
    return path.replace(".", "_").replace("-", "_")


if __name__ == "__main__":
    PAGE.write_text(page(load_content(default_settings()).chart), "utf-8")
