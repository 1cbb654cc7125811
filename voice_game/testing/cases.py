"""A script's runs: every voice, in every room, for every seed and each value of a sweep."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voice_game.core.errors import Location, quoted
from voice_game.dialogue.content import Content
from voice_game.settings.plain_text import plain_word
from voice_game.settings.validation import suggest
from voice_game.simulation.voices import DEFAULT_VOICE, voices_meant
from voice_game.storage.script_format import MAX_STEPS
from voice_game.testing.loading import Script
from voice_game.testing.schema import MAX_RUNS, NO_ROOM, RoomSpec, named_room
from voice_game.testing.steps import Step

Values = Mapping[str, str]

_PLACEHOLDER = re.compile(r"\$([^\W\d]\w*)")


@dataclass(frozen=True)
class Try:
    """A step, with its placeholders filled."""

    step: Step
    values: str = ""  # Those that filled them, in words.


@dataclass(frozen=True)
class Case:
    """One run of a script."""

    script: Script
    voice: str
    room: RoomSpec
    seed: int
    values: str
    steps: Sequence[Sequence[Try]]  # One try for each step, unless the step has "each".

    @property
    def variant(self) -> str:
        room = "" if self.room.label == NO_ROOM else self.room.label
        seed = f"seed {self.seed}" if self.script.file.seeds else ""
        return ", ".join(filter(None, (self.voice, room, seed, self.values)))

    @property
    def title(self) -> str:
        return f"{self.script.title} [{self.variant}]"

    @property
    def size(self) -> int:
        """How many cases it counts as, towards a pass rate."""
        return sum(len(tries) for tries in self.steps if tries[0].step.each) or 1


def cases_of(
    script: Script, content: Content, voices: Sequence[str] = (), rooms: Sequence[RoomSpec] = ()
) -> list[Case]:
    """The voices and rooms that are given here take the place of the script's own."""
    file = script.file
    named = voices or file.voice or file.voices or [DEFAULT_VOICE]
    axes: dict[str, Sequence[Any]] = {
        "voices": list(dict.fromkeys(voice for name in named for voice in voices_meant(name))),
        "rooms": list(dict.fromkeys(rooms or file.room or file.rooms or [named_room(NO_ROOM)])),
        "seeds": list(dict.fromkeys(file.seeds or [file.seed])),
        "each": _combinations(script, content, file.each or {}, "each"),
    }
    if math.prod(map(len, axes.values())) > MAX_RUNS:
        cause = f"this makes over the limit of {MAX_RUNS:,} runs."
        raise script.location(max(axes, key=lambda key: len(axes[key]))).error(cause, "List fewer.")
    _check_placeholders(script, content)
    fillings = [(_in_words(each), _filled_steps(script, content, each)) for each in axes["each"]]
    return [
        Case(script, voice, room, seed, values, steps)
        for voice, room, seed in itertools.product(axes["voices"], axes["rooms"], axes["seeds"])
        for values, steps in fillings
    ]


def _combinations(
    script: Script, content: Content, each: Mapping[str, Sequence[str]], *keys: str | int
) -> list[Values]:
    pieces = {kind: of for game in content.games.values() for kind, of in game.pieces.items()}
    lists: list[Sequence[str]] = []
    for name, given in each.items():
        if not isinstance(given, str):
            lists.append(given)
        elif (kind := plain_word(given)) in pieces:
            lists.append([piece.name for piece in pieces[kind]])
        else:
            cause = f"there is no list {quoted(given)}."
            raise script.location(*keys, name).error(cause, suggest(given, pieces))
    if math.prod(map(len, lists)) > MAX_STEPS:
        raise script.location(*keys).error(f"this makes over {MAX_STEPS:,} cases.", "List fewer.")
    return [dict(zip(each, values, strict=True)) for values in itertools.product(*lists)]


def _filled_steps(script: Script, content: Content, values: Values) -> list[list[Try]]:
    steps = []
    for index, step in enumerate(script.file.steps):
        own = _combinations(script, content, step.each or {}, "steps", index, "each")
        steps.append([_filled(script, index, {**values, **more}) for more in own])
    return steps


def _filled(script: Script, index: int, values: Values) -> Try:
    step = script.file.steps[index]
    if not values or not (used := _placeholders(step)):
        return Try(step)

    def fill(data: Any) -> Any:
        if isinstance(data, dict):
            return {fill(key): fill(value) for key, value in data.items()}
        if isinstance(data, tuple):
            return tuple(map(fill, data))
        if isinstance(data, str):
            return _PLACEHOLDER.sub(lambda found: values[found[1]], data)
        return data

    filled = script.revised(fill(step.model_dump(exclude_unset=True)), index)
    return Try(filled, _in_words({name: value for name, value in values.items() if name in used}))


def _placeholders(step: Step) -> set[str]:
    return set(_PLACEHOLDER.findall(step.model_dump_json(exclude_unset=True)))


def _check_placeholders(script: Script, content: Content) -> None:
    """Outside a sweep a dollar sign is only text, unless "each" has plainly been forgotten."""
    kinds = {kind.removesuffix("s") for game in content.games.values() for kind in game.pieces}
    is_sweep = script.file.is_sweep
    everywhere = [*(script.file.each or ())]
    unused = {*everywhere}
    for index, step in enumerate(script.file.steps):
        names = [*everywhere, *(step.each or ())]
        used = _placeholders(step)
        used = used if is_sweep or step.manner else used & kinds
        for name in sorted(used - {*names}):
            cause = f'no "each" gives a value to ${name}.'
            raise script.location("steps", index).error(
                cause, suggest(name, names) if names else "Add one."
            )
        _check_used({*(step.each or ())} - used, script.location("steps", index, "each"))
        unused -= used
    _check_used(unused, script.location("each"))


def _check_used(unused: set[str], location: Location) -> None:
    for name in sorted(unused):
        raise location.error(f"${name} is never used.", "Write it where each value should go.")


def _in_words(values: Values) -> str:
    return " ".join(values.values())
