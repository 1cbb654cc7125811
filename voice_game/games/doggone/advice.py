"""Which move is best and why, and making it for a child who asks."""

from dataclasses import replace

from voice_game.core.events import Command, Unsure
from voice_game.core.players import Level
from voice_game.core.speech import Line
from voice_game.core.statechart import Option
from voice_game.games.doggone import computer, rules, wishes, wording
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO
from voice_game.games.doggone.notes import DoggoneScene
from voice_game.games.doggone.rules import Move


def _moves(scene: DoggoneScene) -> list[Move]:
    """Those that her question leaves open."""
    position, wish = scene.match.position, scene.match.notes.wish
    if wish:
        return list(wishes.meanings(position, wish).values())
    moves = wishes.distinct(rules.legal_moves(position))
    on_easy = wording.due_player(scene).level is Level.EASY
    names = [wanted] if (wanted := wording.most_wanted(scene)) else wording.offered(scene)
    return [move for move in moves if not on_easy or move.domino[0] in names]


def _best(scene: DoggoneScene) -> Move:
    return computer.choose(scene.match.position, _moves(scene), Level.HARD)


def _reason(scene: DoggoneScene, move: Move) -> Line:
    """The pile is left out, as it is for a computer."""
    before = scene.match.position
    after = rules.play(replace(before, pile=()), move)
    rival = wording.rival(scene)
    if not after.hands[before.turn]:
        return Line("doggone.because.wins")
    if len({frozenset(each.domino) for each in rules.legal_moves(before)}) == 1:
        return Line("doggone.because.only")
    if move.domino == DOGHOUSE_DOMINO:
        return Line("doggone.because.again")
    if not after.fits(after.hands[rival]):
        return Line("doggone.because.blocks", player=scene.match.setup.players[rival].name)
    if wording.due_player(scene).level is Level.EASY and wording.most_wanted(scene):
        return Line("doggone.because.wanted", player=scene.match.setup.players[rival].name)
    keeps = after.fits(after.hands[before.turn])
    return Line("doggone.because.keeps" if keeps else "doggone.because.fits")


def advise(scene: DoggoneScene) -> None:
    move = _best(scene)
    scene.say(Line("doggone.advice", domino=wording.domino(scene, move.domino)))
    scene.say(_reason(scene, move))
    scene.match.notes = replace(scene.match.notes, advised=True)


def was_given(scene: DoggoneScene) -> bool:
    return scene.match.notes.advised


def _option(scene: DoggoneScene) -> Option:
    move = _best(scene)
    if move.domino == DOGHOUSE_DOMINO:
        return Option(DOGHOUSE, "play", {"dog": DOGHOUSE, "on": str(move.end.shows)})
    return Option(move.domino[0], "play", {"dog": move.domino[0], "other": move.domino[1]})


def take(scene: DoggoneScene) -> Command:
    return _option(scene).taken()


def propose(scene: DoggoneScene) -> Unsure:
    return _option(scene).proposed()
