"""Answers to what a player may ask at any moment of Cadomino."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.game import Match
from voice_game.core.speech import Line, all_of
from voice_game.core.turn import Say
from voice_game.games.cadomino import cards, climbing, rules, steps
from voice_game.games.cadomino.layout import CHAIN_LENGTH
from voice_game.games.cadomino.notes import CadominoScene, Notes


def _scores(match: Match[rules.Position, Notes]) -> dict[str, Line]:
    held = zip(match.setup.players, match.position.won, strict=True)
    return {p.name: Line("cadomino.score_of", player=p.name, count=len(won)) for p, won in held}


def standing(match: Match[rules.Position, Notes]) -> Line:
    return Line("sentence", words=all_of(_scores(match).values()))


def presents(match: Match[rules.Position, Notes], seat: int) -> Line:
    name, position = match.setup.players[seat].name, match.position
    won = [Line("cadomino.the", name=present) for present in position.presents(seat)]
    if not won:
        return Line("sentence", words=_scores(match)[name])
    return Line("cadomino.presents", player=name, count=len(won), presents=all_of(won))


def presents_of(scene: CadominoScene) -> None:
    names = [player.name for player in scene.match.setup.players]
    scene.say(presents(scene.match, names.index(str(scene.slots["player"]))))


def why(scene: CadominoScene) -> None:
    last_call = [Say(deed.words) for deed in scene.match.deeds[-1:] if deed.player]
    scene.say(*last_call, Line("cadomino.reply.why"))


def who_with(scene: CadominoScene) -> None:
    animal = str(scene.slots["animal"])
    a, b = (cards.with_colour(scene, n) for n in scene.match.position.layout.partners(animal))
    scene.say(Line("cadomino.who_with", animal=animal, a=a, b=b))
    _back_to_her_chain(scene)


def _back_to_her_chain(scene: CadominoScene) -> None:
    """She asked in order to follow it, and a whole card read out again would bury the answer."""
    if not cards.is_step_by_step(scene):
        scene.ask_briefly()


def card(scene: CadominoScene) -> None:
    scene.say(cards.card_line(scene))
    _back_to_her_chain(scene)


def read_table(scene: CadominoScene) -> None:
    scene.say(*cards.reading(scene))
    _back_to_her_chain(scene)


def clue(scene: CadominoScene) -> None:
    """One more domino of the chain each time, but never the last of a whole card."""
    notes, chain = scene.match.notes, scene.match.position.current.chain
    step = notes.step if cards.is_step_by_step(scene) else min(notes.clues, CHAIN_LENGTH - 2)
    scene.match.notes = replace(notes, clues=notes.clues + 1, helped=True)
    scene.say(Line("cadomino.clue", a=chain[step], b=chain[step + 1]))
    _back_to_her_chain(scene)


def skip(scene: CadominoScene) -> None:
    climbing.note_giving_up(scene)
    steps.end_practice(scene)
    scene.say(Line("cadomino.skipped"))


def whose_turn(scene: CadominoScene) -> None:
    if cards.is_race(scene) and not cards.is_alone(scene):
        scene.say(Line("cadomino.everybody"))
    else:
        scene.say(Line("whose_turn", player=cards.due_player(scene).name))


def how_many(scene: CadominoScene) -> None:
    held = zip(scene.match.setup.players, scene.match.position.won, strict=True)
    needs = (
        Line("cadomino.needs", player=player.name, count=rules.CARDS_TO_WIN - len(won))
        for player, won in held
    )
    scene.say(Line("sentence", words=all_of(needs)))


def play_as(way: str) -> Callable[[CadominoScene], None]:
    def choose(scene: CadominoScene) -> None:
        options = scene.match.setup.options - {cards.RACE, cards.TURNS} | {way}
        scene.match.setup = replace(scene.match.setup, options=options)
        scene.say(Line(f"cadomino.now.{way}"))

    return choose
