"""Sticks: take one or two from a pile of seven. Whoever takes the last one wins."""

from dataclasses import dataclass

from voice_game.core.game import Ending, Game, Match, Outcome, Variant
from voice_game.core.speech import Line, one_of
from voice_game.core.statechart import NEXT, Option, Question, Rule, Signal, State
from voice_game.core.turn import Cue


@dataclass(frozen=True)
class Position:
    sticks: int
    turn: int


def _due(scene):
    return scene.match.setup.players[scene.match.position.turn]


def _amounts(scene):
    return [amount for amount in (1, 2) if amount <= scene.match.position.sticks]


def _ask(scene):
    amounts, player = _amounts(scene), _due(scene)
    return Question(
        prompt=(Line("sticks.ask", player=player.name, amounts=one_of(amounts)), Cue.SPEAK_NOW),
        choices=tuple(Line("sticks.take", amount=amount) for amount in amounts),
        options=tuple(Option(amount, "take", {"amount": amount}) for amount in amounts),
        hint=Line("sticks.hint"),
        player=player,
    )


def _take(scene, amount):
    before = scene.match.position
    scene.say(Line("sticks.took", player=_due(scene).name, amount=amount))
    scene.change(Position(before.sticks - amount, 1 - before.turn), "take", before.turn)
    scene.say(GAME.standing(scene.match))


def _computer_is_due(scene):
    return _due(scene).computer


def _computer_takes(scene):
    _take(scene, 1)


def _is_enough(scene):
    return scene.slots["amount"] in _amounts(scene)


def _child_takes(scene):
    scene.allow_undo()
    _take(scene, scene.slots["amount"])


FLOW = State(
    "sticks",
    children=(
        State(
            "route",
            rules=(
                Rule(Signal.AT_ONCE, when=_computer_is_due, do=_computer_takes, to=NEXT),
                Rule(Signal.AT_ONCE, to="turn"),
            ),
        ),
        State(
            "turn",
            ask=_ask,
            rules=(
                Rule("take", when=_is_enough, do=_child_takes, to=NEXT),
                Rule("take", refusal="sticks.too_many"),
            ),
        ),
    ),
)


class Sticks(Game[Position, None]):
    variants = (Variant("sticks", min_players=2, max_players=2),)
    match_type = Match[Position, None]
    flow = FLOW

    def new_match(self, setup, pieces):
        return Match(setup, Position(7, setup.first), None)

    def outcome(self, position):
        return None if position.sticks else Outcome(Ending.WON, (1 - position.turn,))

    def scores(self, position):
        return (0, 0)

    def standing(self, match):
        return Line("sticks.pile", count=match.position.sticks)

    def table(self, match):
        return {"sticks": match.position.sticks}


GAME = Sticks()
