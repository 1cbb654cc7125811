"""What is checked when a game is loaded, so that a mistake never shows first in mid-game."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from voice_game.app.game_source import Mention, SourceIndex
from voice_game.core.errors import Location, UserError
from voice_game.core.game import Game, Match, Setup
from voice_game.core.players import MAX_PLAYERS, person
from voice_game.core.statechart import NEXT, SIGNALS, Signal, State
from voice_game.core.turn import IntentFilter
from voice_game.dialogue.chart import Vertex, find_target, vertices_of
from voice_game.dialogue.content import Content, LoadedGame, entries_of
from voice_game.dialogue.profiles import Snapshot
from voice_game.dialogue.states.places import GAME
from voice_game.language.grammar import GAMES
from voice_game.language.word_graph import SlotArc, arcs_after
from voice_game.settings.validation import suggest
from voice_game.storage.checked_file import unseal
from voice_game.storage.format import UnavailableGameError, encode_game, game_in

SHARED_LINES = ("sentence", "said_back", "whose_turn", "word.yes", "word.no")
"""The only lines, beside its own, that a game may say."""

_NAME = re.compile(r"[a-z][a-z0-9_-]*")


def check_names(game: Game[Any, Any], content: Content, location: Location) -> None:
    """Before anything is filed under them."""
    for member in ("flow", "variants", "match_type"):
        if not getattr(game, member, None):
            raise location.error(f"{type(game).__name__} has no {member}.", "Give it one.")
    if not isinstance(game.variants, tuple | list):
        raise location.error("variants is not a tuple.", "Put a comma after a lone Variant.")
    entries = [entry.name for entry in entries_of(game)]
    for name in (game.name, *entries):
        if not _NAME.fullmatch(name):
            cause = f"{name!r} cannot be a game's name."
            raise location.error(cause, "Use small letters, digits and hyphens.")
    shared = {key.partition(".")[0] for key in content.lines.wordings} | {NEXT.rpartition(".")[2]}
    taken = [name for name in entries if name in content.menu or entries.count(name) > 1]
    for name in (*({game.name} & shared), *taken):
        raise location.error(f"the name {name!r} is taken.", "Choose another.")
    for variant in game.variants:
        if not 1 <= variant.min_players <= variant.max_players <= MAX_PLAYERS:
            cause = f"{variant.name} is for {variant.min_players} to {variant.max_players} players."
            raise location.error(cause, f"Give a range within 1 to {MAX_PLAYERS}.")


def check_game(loaded: LoadedGame, source: Path, content: Content, *, thorough: bool) -> None:
    """Raises the first fault. `content` has the game in it."""
    checks = _Checks(loaded, source, content)
    quick = (checks.states(), checks.declared_lines(), checks.lists())
    slow = (
        (checks.mentions(), checks.menu(), checks.commands(), checks.saving()) if thorough else ()
    )
    for fault in itertools.chain(*quick, *slow):
        raise fault


class _Checks:
    def __init__(self, loaded: LoadedGame, source: Path, content: Content) -> None:
        self._loaded, self._game, self._content = loaded, loaded.game, content
        self._source = SourceIndex(loaded.package, source)
        self._grammar = content.grammar.games[self._game.name]
        self._lines_file = source.with_name("lines.yaml")
        self._vertices = vertices_of(content.states([self._game]))
        flow = self._vertices[f"{GAME}.{self._game.name}"]
        self._own = [vertex for vertex in self._vertices.values() if flow in vertex.lineage]

    def states(self) -> Iterator[UserError]:
        intents = self._content.grammar.intents(self._game.name)
        for vertex in self._own:
            yield from self._shape(vertex.state)
            for rule in vertex.state.rules:
                if rule.on not in intents and rule.on not in SIGNALS:
                    yield self._source.location_of(rule.on).error(
                        f"a rule of the state {vertex.state.name!r} is for the intent {rule.on!r}, "
                        f"which {self._grammar.path.name} does not have.",
                        suggest(rule.on, sorted(intents)),
                    )
                if rule.to and not self._is_state(vertex, rule.to):
                    yield self._source.location_of(rule.to).error(
                        f"a rule of the state {vertex.state.name!r} goes to {rule.to!r}, "
                        "which is not a state.",
                        suggest(rule.to, [each.state.name for each in self._own]),
                    )

    def declared_lines(self) -> Iterator[UserError]:
        refusals = (rule.refusal for each in self._own for rule in each.state.rules)
        required = [entry.title.key for entry in entries_of(self._game)]
        required += [self._content.menu[v.name].line("rules").key for v in self._game.variants]
        for key in required:
            yield from self._line(Mention(key, Location(self._lines_file), frozenset()))
        for key in filter(None, refusals):
            yield from self._line(Mention(key, self._source.location_of(key), frozenset()))

    def mentions(self) -> Iterator[UserError]:
        for mention in self._source.mentions("Line"):
            yield from self._line(mention)
        for sound in self._source.mentions("Sound"):
            if not any(map(sound.may_be, self._loaded.sounds)):
                yield sound.location.error(
                    f"there is no sound {sound.key!r}.",
                    f"Name it {self._game.name}.NAME, and put NAME.wav in the folder sounds.",
                )

    def menu(self) -> Iterator[UserError]:
        location, entries = Location(self._grammar.path), list(entries_of(self._game))
        names = [entry.name for entry in entries]
        others = self._content.grammar.without_game(self._game.name)
        for form in self._grammar.language.lists.get(GAMES, ()):
            said = " ".join(form.words)
            if form.value not in names:
                cause = f"the list {GAMES} gives {form.value!r}, which is not one of its variants."
                yield location.error(cause, suggest(str(form.value), names))
            if others.is_command(said):
                yield location.error(
                    f'"{said}" already means something.', "Call the game otherwise."
                )
        choosing = IntentFilter(frozenset({GAMES}))
        for entry in entries:
            for line in (entry.title, entry.line("menu_short")):
                for said in self._content.lines.wordings.get(line.key, ()):
                    parse = self._content.grammar.parse(said, choosing)
                    if parse is None or parse.slots[GAMES] != entry.name:
                        yield location.error(
                            f'the menu offers "{said}", which the list {GAMES} does not take.',
                            f'Add {{in: "{said}", out: {entry.name}}} to its values.',
                        )

    def commands(self) -> Iterator[UserError]:
        """The shared commands must keep their meaning, and what help offers must be understood."""
        grammar, name, location = (
            self._content.grammar,
            self._game.name,
            Location(self._grammar.path),
        )
        shared = grammar.language().slots_by_intent(loose=True)
        for intent, slots in self._grammar.language.slots_by_intent(loose=False).items():
            for slot in sorted(slots - shared.get(intent, slots)):
                cause = f"the intent {intent!r} is a shared one, which has no slot {slot!r}."
                yield location.error(cause, "Give yours another name.")
        own = grammar.intents(name) - grammar.intents()
        lists = self._game.slot_lists(self._matches[0].position, self._loaded.pieces)
        anything = IntentFilter(grammar.intents(name), own, lists, game=name)
        for key, wordings in self._content.lines.wordings.items():
            owner, _, intent = key.partition("offer.")
            for said in wordings if intent and owner in ("", f"{name}.") else ():
                parse = grammar.parse(said, anything)
                if parse is None or parse.intent != intent:
                    taken_for = repr(parse.intent) if parse else "nothing"
                    yield Location(self._lines_file if owner else self._grammar.path).error(
                        f'help offers "{said}" for {intent!r}, but it is taken for {taken_for}.',
                        "Change the offer, or the template or piece that takes it.",
                    )

    def lists(self) -> Iterator[UserError]:
        lists = {"player", *self._content.grammar.language(self._game.name).lists}
        for match in self._matches:
            lists |= {
                each.name for each in self._game.slot_lists(match.position, self._loaded.pieces)
            }
        for template, arcs in self._grammar.language.templates.items():
            for arc in arcs_after(arcs):
                if isinstance(arc, SlotArc) and arc.list_name not in lists:
                    yield Location(self._grammar.path).error(
                        f"the intent {template.intent!r} uses the list {arc.list_name!r}, "
                        "which is not defined.",
                        'Add it under "lists", or give it in the game\'s slot_lists.',
                    )

    def saving(self) -> Iterator[UserError]:
        for match in self._matches:
            if not self._survives_saving(match):
                yield self._source.location_of("match_type").error(
                    f"a match of {match.setup.variant} changes when it is saved and opened.",
                    "Set match_type to Match[Position, Notes], two dataclasses with typed fields.",
                )

    @cached_property
    def _matches(self) -> list[Match[Any, Any]]:
        """One of each variant, just set out."""
        seats = tuple(person(str(seat)) for seat in range(MAX_PLAYERS))
        setups = (Setup(v.name, seats[: v.min_players], seed=0) for v in self._game.variants)
        return [self._game.new_match(setup, self._loaded.pieces) for setup in setups]

    def _shape(self, state: State[Any]) -> Iterator[UserError]:
        location = self._source.location_of(state.name)
        names = [child.name for child in state.children]
        if "." in state.name or len(set(names)) < len(names):
            cause = f"the state {state.name!r} has a dot in its name, or two children of one name."
            yield location.error(cause, "Rename one.")
        leaves = any(rule.on in (Signal.AT_ONCE, Signal.SAID) for rule in state.rules)
        if not (state.ask or state.children or leaves):
            yield location.error(
                f"the state {state.name!r} neither asks nor moves on.",
                "Give it ask, or a rule for Signal.AT_ONCE or Signal.SAID.",
            )

    def _is_state(self, source: Vertex, name: str) -> bool:
        try:
            find_target(self._vertices, source, name)
        except LookupError:
            return False
        return True

    def _line(self, mention: Mention) -> Iterator[UserError]:
        lines, prefix = self._content.lines, f"{self._game.name}."
        gaps = lines.gaps(mention.key)
        if not mention.key.startswith(prefix):
            if not any(map(mention.may_be, (*SHARED_LINES, prefix))):
                cause = f"the line {mention.key!r} is not this game's."
                yield mention.location.error(cause, f"Start its key with {prefix!r}.")
                return
        elif gaps is None and not any(map(mention.may_be, lines.wordings)):
            cause = f"there is no line {mention.key!r}."
            key = mention.key.removeprefix(prefix) + ".many" * (f"{mention.key}.one" in lines)
            fix = f"Add {key} to {self._lines_file.name}."
            yield mention.location.error(cause, fix)
        if mention.values is not None:
            for gap in sorted((gaps or set()) - mention.values):
                cause = f"the line {mention.key!r} needs {gap!r}, which it is not given."
                yield mention.location.error(cause, "Give it, or take it out of the line.")

    def _survives_saving(self, match: Match[Any, Any]) -> bool:
        try:
            saved = unseal(encode_game(Snapshot(match=match), self._content))
            return game_in(saved, self._content).match == match
        except UnavailableGameError:
            return False
