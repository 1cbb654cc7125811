"""Sticks: take one or two from a pile of seven. Whoever takes the last one wins a prize."""

from dataclasses import dataclass

from voice_game.core import (
    NEXT,
    Cue,
    Ending,
    Game,
    Line,
    Match,
    Option,
    Outcome,
    Pieces,
    Player,
    Question,
    Rule,
    Scene,
    Setup,
    Signal,
    Sound,
    State,
    Variant,
    chance,
    mood,
    one_of,
)


@dataclass(frozen=True)
class Position:
    sticks: int
    turn: int  # The seat that is due.
    prize: str


SticksScene = Scene[Position, None]


def _due(scene: SticksScene) -> Player:
    return scene.match.setup.players[scene.match.position.turn]


def _amounts(scene: SticksScene) -> list[int]:
    return [amount for amount in (1, 2) if amount <= scene.match.position.sticks]


def _ask(scene: SticksScene) -> Question:
    amounts, player = _amounts(scene), _due(scene)
    return Question(
        prompt=(Line("sticks.ask", player=player.name, amounts=one_of(amounts)), Cue.SPEAK_NOW),
        choices=tuple(Line("sticks.take", amount=amount) for amount in amounts),
        options=tuple(Option(amount, "take", {"amount": amount}) for amount in amounts),
        hint=Line("sticks.hint"),
        player=player,
    )


def _take(scene: SticksScene, amount: int) -> None:
    before, player = scene.match.position, _due(scene)
    after = Position(before.sticks - amount, 1 - before.turn, before.prize)
    took = Line("sticks.took", player=player.name, amount=amount)
    scene.change(after, "take", before.turn, deed=took)
    scene.say(took, Sound("sticks.snap"))
    scene.say(GAME.standing(scene.match))
    if not after.sticks:
        scene.say(Line("sticks.prize", player=player.name, prize=after.prize))
    elif player.computer:
        scene.say(mood(player, pleased=after.sticks % 3 == 0))


def _computer_is_due(scene: SticksScene) -> bool:
    return _due(scene).computer


def _computer_takes(scene: SticksScene) -> None:
    _take(scene, 1)


def _is_enough(scene: SticksScene) -> bool:
    return scene.slots["amount"] in _amounts(scene)


def _child_takes(scene: SticksScene) -> None:
    amount = int(scene.slots["amount"])
    scene.allow_undo(Line("sticks.took", player=_due(scene).name, amount=amount))
    scene.end_practice(scene.match.position.turn)
    _take(scene, amount)


FLOW: State[SticksScene] = State(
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

    def new_match(self, setup: Setup, pieces: Pieces) -> Match[Position, None]:
        prize = chance(setup.seed, "prize").choice(pieces["prizes"])
        return Match(setup, Position(7, setup.first, prize.name), None)

    def outcome(self, position: Position) -> Outcome | None:
        return None if position.sticks else Outcome(Ending.WON, (1 - position.turn,))

    def scores(self, position: Position) -> tuple[int, ...]:
        return (0, 0)

    def standing(self, match: Match[Position, None]) -> Line:
        return Line("sticks.pile", count=match.position.sticks)

    def table(self, match: Match[Position, None]) -> dict[str, object]:
        return {"sticks": match.position.sticks}


GAME = Sticks()
