"""Making a move and telling the table, with all that follows from it."""

from dataclasses import replace

from voice_game.core.players import mood
from voice_game.core.speech import Line
from voice_game.core.turn import Cue
from voice_game.games.doggone import computer, rules, wording
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place
from voice_game.games.doggone.notes import DoggoneScene
from voice_game.games.doggone.rules import ForcedStep, Move, Style
from voice_game.games.doggone.wording import due_player, short

_NEARLY_OUT = 2  # A computer's count is told from here down.


def report_deal(scene: DoggoneScene) -> None:
    scene.match.notes = replace(scene.match.notes, dealt=True)
    scene.change(scene.match.position, "deal")
    take_forced_steps(scene)


def _name_said_back(scene: DoggoneScene, dog: str) -> Line:
    return Line("said_back", words=short(scene, dog))


def _said_back(scene: DoggoneScene, move: Move) -> Line:
    if move.domino == DOGHOUSE_DOMINO:
        return _name_said_back(scene, DOGHOUSE)
    return Line("said_back", words=wording.domino(scene, move.domino))


def _deed(scene: DoggoneScene, move: Move) -> Line:
    domino = wording.domino(scene, move.domino)
    return Line("doggone.deed.play", player=due_player(scene).name, domino=domino)


def play_for_computer(scene: DoggoneScene) -> None:
    seat, player = scene.match.position.turn, due_player(scene)
    move = computer.next_move(scene.match.position, player)
    scene.change(rules.play(scene.match.position, move), "play", seat, _deed(scene, move))
    played = wording.domino(scene, move.domino)
    line = Line("doggone.computer_plays", player=player.name, domino=played)
    scene.say(line.by(player.controller))
    count = len(scene.match.position.hands[seat])
    if move.domino == DOGHOUSE_DOMINO:
        _tell_doghouse(scene, move, seat)
        if count:  # It does not gloat.
            scene.say(mood(player, pleased=True))
    else:
        scene.say(*wording.sounds(scene, *move.domino))
        if 0 < count <= _NEARLY_OUT and not scene.match.position.must_draw:
            scene.say(Line("doggone.computer_to_go", player=player.name, count=count))
    take_forced_steps(scene)


def play_for_child(scene: DoggoneScene, move: Move) -> None:
    seat, notes = scene.match.position.turn, scene.match.notes
    scene.allow_undo(_deed(scene, move))
    scene.change(rules.play(scene.match.position, move), "play", seat, _deed(scene, move))
    if move.domino == DOGHOUSE_DOMINO:
        scene.say(_said_back(scene, move))
        _tell_doghouse(scene, move, seat)
    else:
        _tell_domino(scene, move, seat)
    if scene.match.is_learning(seat):
        scene.say(Line(f"doggone.practice_done.{scene.match.position.style}"))
        scene.end_practice(seat)
    else:
        know = tuple(sorted({*notes.know_their_hands, seat}))
        scene.match.notes = replace(notes, know_their_hands=know)
    take_forced_steps(scene)


def _tell_doghouse(scene: DoggoneScene, move: Move, seat: int) -> None:
    position, player = scene.match.position, scene.match.setup.players[seat]
    scene.say(Cue.DOGHOUSE)
    if not (count := len(position.hands[seat])):
        return
    effect = "closes" if position.style is Style.CHALLENGE else "opens"
    dog = short(scene, str(move.end.shows))
    scene.say(Line(f"doggone.doghouse.{effect}", dog=dog, player=player.name, count=count))
    sequel = "again" if position.turn == seat else "stuck"
    scene.say(Line(f"doggone.doghouse.{sequel}", player=player.name))


def _tell_domino(scene: DoggoneScene, move: Move, seat: int) -> None:
    """She hears back the name that she said, and then the domino, dog by dog."""
    position, (touching, outer) = scene.match.position, move.domino
    if scene.slots["dog"] == touching:
        scene.say(_name_said_back(scene, touching), Line("doggone.with", dog=short(scene, outer)))
    else:
        scene.say(_said_back(scene, move))
    scene.say(*wording.sounds(scene, touching, outer))
    if not (count := len(position.hands[seat])):
        return
    if move.end.place is Place.DOGHOUSE:
        scene.say(Line("doggone.on_doghouse"))
    if not position.must_draw:
        scene.say(Line("doggone.to_go", count=count))


def take_forced_steps(scene: DoggoneScene) -> None:
    while step := rules.forced_step(scene.match.position):
        missed = Line("doggone.deed.miss", player=due_player(scene).name)
        scene.change(
            step.position, step.change, step.seat, missed if step.change == "miss" else None
        )
        _tell_step(scene, step)


def _tell_step(scene: DoggoneScene, step: ForcedStep) -> None:
    if step.seat is None:
        scene.match.notes = replace(scene.match.notes, know_their_hands=())
        scene.say(Line("doggone.scramble"), Cue.RUSTLE)
        return
    player = scene.match.setup.players[step.seat]
    if step.change == "miss":
        scene.say(Line("doggone.miss", player=player.name))
        if player.computer:
            scene.say(mood(player, pleased=False))
        return
    if not player.computer:
        drawn = wording.domino(scene, step.position.hands[step.seat][-1])
        scene.say(Line("doggone.drew", domino=drawn))
    if not step.position.pile:
        scene.say(Line("doggone.pile_gone"))
