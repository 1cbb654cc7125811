"""Everything that conversations share: the games, their words and the machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from voice_game.core.game import Game, Pieces, Variant
from voice_game.core.speech import Line
from voice_game.dialogue.chart import Chart
from voice_game.language.grammar import Grammar
from voice_game.language.lines import Lines


@dataclass(frozen=True)
class MenuEntry:
    name: str
    game: Game[Any, Any]
    variant: Variant
    options: frozenset[str] = frozenset()

    @property
    def title(self) -> Line:
        return Line(f"menu.{self.name}")

    def seats(self, players: int) -> bool:
        return self.variant.min_players <= players <= self.variant.max_players


@dataclass(frozen=True)
class Content:
    games: tuple[Game[Any, Any], ...]
    grammar: Grammar
    lines: Lines
    pieces: Pieces
    chart: Chart

    @cached_property
    def menu(self) -> dict[str, MenuEntry]:
        """Each game's main variant comes first, since a child hears only the top of the list."""
        ranked = [pair for game in self.games for pair in enumerate(_entries(game))]
        return {entry.name: entry for _, entry in sorted(ranked, key=lambda pair: pair[0])}


def _entries(game: Game[Any, Any]) -> Iterator[MenuEntry]:
    for variant in game.variants:
        yield MenuEntry(variant.name, game, variant)
    for variant in game.variants:
        for name, options in variant.presets.items():
            yield MenuEntry(name, game, variant, options)
