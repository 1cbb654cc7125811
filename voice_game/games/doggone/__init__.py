"""Doggone, its Challenge and Super Woof: match the dogs, or the bones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_game.core.game import Game, Match, Outcome, Pieces, Setup, Variant, slot_list
from voice_game.core.speech import Line
from voice_game.core.turn import Entry, SlotList
from voice_game.games.doggone import answers, rules
from voice_game.games.doggone.board import DOGHOUSE, Domino, Row
from voice_game.games.doggone.flow import FLOW
from voice_game.games.doggone.notes import DoggoneScene, Notes
from voice_game.games.doggone.rules import Hand, Position, Style

_LONG = frozenset({rules.ALL_DOMINOES})


def _as_lists(dominoes: Hand) -> list[list[str]]:
    return [list(domino) for domino in dominoes]


def _as_text(dominoes: Iterable[Domino]) -> str:
    return ", ".join(DOGHOUSE if DOGHOUSE in domino else "/".join(domino) for domino in dominoes)


def _row_as_text(number: int, row: Row) -> str:
    """Only the ends can be played on, so the middle of a line is left out."""
    laid = row.dominoes
    if row.edge is None:
        return f"Line of {len(laid)}: {laid[0][0]} ... {laid[-1][1]}" if laid else "Line: empty"
    ending = f"{len(laid)} laid, ends in {laid[-1][1]}" if laid else "unused"
    return f"Line {number}, from {row.edge}: {ending}"


class Doggone(Game[Position, Notes]):
    variants = (
        Variant(
            Style.BASIC.value, 2, 4, options=_LONG, presets={"doggone-long": _LONG}, from_age=3
        ),
        Variant(Style.CHALLENGE.value, 2, 4),
        Variant(Style.SUPER_WOOF.value, 2, 4, options=_LONG),
    )
    match_type = Match[Position, Notes]
    flow = FLOW
    own_words = (DOGHOUSE, "dog house")
    first_pace = 1

    def new_match(self, setup: Setup, pieces: Pieces) -> Match[Position, Notes]:
        return Match(setup, rules.deal(setup, pieces), Notes())

    def outcome(self, position: Position) -> Outcome | None:
        return rules.outcome(position)

    def scores(self, position: Position) -> tuple[int, ...]:
        return tuple(map(len, position.hands))

    def standing(self, match: Match[Position, Notes]) -> Line:
        return answers.standing(match)

    def table(self, match: Match[Position, Notes]) -> dict[str, object]:
        position = match.position
        held = zip(match.setup.players, position.hands, strict=True)
        return {
            "hands": {player.name: _as_lists(hand) for player, hand in held},
            "pile": _as_lists(position.pile),
            "aside": _as_lists(position.aside),
            "lines": [
                {"edge": row.edge, "dominoes": _as_lists(row.dominoes)} for row in position.board
            ],
        }

    def sketch(self, match: Match[Position, Notes]) -> list[str]:
        position = match.position
        held = zip(match.setup.players, position.hands, strict=True)
        return [
            *(_row_as_text(number, row) for number, row in enumerate(position.board, 1)),
            *(f"{player.name}: {_as_text(sorted(hand)) or 'none'}" for player, hand in held),
            *([f"Pile: {len(position.pile)}"] if position.style is Style.CHALLENGE else []),
        ]

    def slot_lists(self, position: Position, pieces: Pieces) -> tuple[SlotList, ...]:
        halves = slot_list("dog", position.halves, pieces)
        if position.style is Style.SUPER_WOOF:
            return (halves,)
        return (SlotList("dog", (*halves.entries, Entry(DOGHOUSE, self.own_words))),)

    def holdings(self, scene: DoggoneScene, seat: int) -> Line:
        return answers.hand_of(scene, seat)

    def reseat(
        self, match: Match[Position, Notes], seats: Sequence[int | None]
    ) -> tuple[Position, Notes] | None:
        if (position := rules.reseat(match.position, seats)) is None:
            return None
        know = (new for new, old in enumerate(seats) if old in match.notes.know_their_hands)
        return position, replace(match.notes, know_their_hands=tuple(know))


GAME = Doggone()
