"""Cadomino: follow a chain of animals to a present."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from voice_game.core.game import Game, Match, Migration, Outcome, Pieces, Setup, Variant, slot_list
from voice_game.core.players import Level
from voice_game.core.speech import Line
from voice_game.core.turn import Entry, SlotList
from voice_game.games.cadomino import answers, cards, rules
from voice_game.games.cadomino.flow import FLOW
from voice_game.games.cadomino.notes import CadominoScene, Notes
from voice_game.games.cadomino.rules import Position

_WAYS = frozenset({cards.RACE, cards.TURNS})


def _with_rung(position: dict[str, Any]) -> dict[str, Any]:
    """Version 1 read each card for a level."""
    if (card := position.get("round")) is None:
        return position
    return position | {"round": card | {"rung": Level(card["level"]).rung}}


class Cadomino(Game[Position, Notes]):
    variants = (Variant("cadomino", 1, 6, _WAYS, presets={"cadomino-noisy": frozenset({"noisy"})}),)
    match_type = Match[Position, Notes]
    flow = FLOW
    migrations = (Migration(position=_with_rung),)
    hands_over = False
    has_ladder = True

    def new_match(self, setup: Setup, pieces: Pieces) -> Match[Position, Notes]:
        return Match(setup, rules.set_out(setup, pieces), Notes())

    def outcome(self, position: Position) -> Outcome | None:
        return rules.outcome(position)

    def scores(self, position: Position) -> tuple[int, ...]:
        return tuple(map(len, position.won))

    def standing(self, match: Match[Position, Notes]) -> Line:
        return answers.standing(match)

    def table(self, match: Match[Position, Notes]) -> dict[str, object]:
        position, names = match.position, [player.name for player in match.setup.players]
        return {
            "animals": {
                name: {"colour": animal.colour, "present": animal.present}
                for name, animal in position.layout.animals.items()
            },
            "dominoes": [list(domino) for domino in position.layout.dominoes],
            "card": asdict(position.current.card),
            "read": [list(domino) for domino in position.current.reading],
            "rung": position.current.rung,
            "scores": dict(zip(names, self.scores(position), strict=True)),
        }

    def sketch(self, match: Match[Position, Notes]) -> list[str]:
        position = match.position
        held = zip(match.setup.players, self.scores(position), strict=True)
        scores = "Presents: " + ", ".join(f"{player.name} {count}" for player, count in held)
        if not position.card_is_open:
            return [scores]
        card = position.current.card
        return [
            f"Card: from the {card.animal} to {card.colour}, for the {card.present}",
            "Dominoes: " + ", ".join(map("/".join, position.current.reading)),
            f"On {card.colour}: " + ", ".join(position.coloured),
            scores,
        ]

    def slot_lists(self, position: Position, pieces: Pieces) -> tuple[SlotList, ...]:
        """An animal that was read out as "blue caterpillar" may be called that."""
        animals = position.layout.animals
        entries = (
            Entry(entry.value, (*entry.forms, f"{animals[entry.value].colour} {entry.value}"))
            for entry in slot_list("animal", animals, pieces).entries
        )
        return (SlotList("animal", tuple(entries)),)

    def undo(self, match: Match[Position, Notes], earlier: Position) -> Position:
        return rules.take_back(match.position, earlier)

    def holdings(self, scene: CadominoScene, seat: int) -> Line:
        return answers.presents(scene.match, seat)

    def presents(self, position: Position, seat: int) -> tuple[str, ...]:
        return position.ever_won(seat)

    def reseat(
        self, match: Match[Position, Notes], seats: Sequence[int | None]
    ) -> tuple[Position, Notes]:
        late = (new for new, old in enumerate(seats) if old in (None, *match.notes.latecomers))
        return rules.reseat(match.position, seats), replace(match.notes, latecomers=tuple(late))


GAME = Cadomino()
