"""Taking a move back, and putting it back again."""

from voice_game.core.game import Checkpoint
from voice_game.core.speech import Line
from voice_game.core.statechart import NEXT, Option, Rule
from voice_game.core.turn import Say
from voice_game.dialogue import misheard
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states.explaining import tell_score

_UNDO = Option("", "undo")


def _can_undo(scene: FullScene) -> bool:
    return bool(scene.match.history)


def _must_ask(scene: FullScene) -> bool:
    is_grave = bool(scene.match.undone) or not scene.unfinished
    return _can_undo(scene) and (scene.is_loose or (is_grave and not scene.draft.agreed))


def _name_move(scene: FullScene, move: str) -> None:
    if move:
        scene.say(Say(move))


def _warn(scene: FullScene) -> None:
    if not scene.unfinished:
        scene.say(Line("undo.the_end"))
    elif scene.match.undone:
        scene.say(Line("undo.another"))
    _name_move(scene, scene.match.history[-1].move)


def _restore_climbs(scene: FullScene, checkpoint: Checkpoint[object]) -> None:
    for seat, player in enumerate(scene.match.setup.players):
        if player.climb and (climb := checkpoint.climbs.get(player.id)):
            scene.set_climb(seat, climb)


def _undo(scene: FullScene) -> None:
    match = scene.match
    match.history, earlier = match.history[:-1], match.history[-1]
    match.undone = (*match.undone, scene.checkpoint(earlier.move))
    match.deeds = ()
    misheard.unlearn(scene, earlier.position)
    _restore_climbs(scene, earlier)
    scene.change(scene.game.undo(match, earlier.position), "undo", deed=Line("undo.deed"))
    _name_move(scene, earlier.move)
    scene.say(Line("undone"), Line("undo.how_to_redo"))
    tell_score(scene)


def _can_redo(scene: FullScene) -> bool:
    return bool(scene.match.undone)


def _redo(scene: FullScene) -> None:
    match = scene.match
    match.undone, later = match.undone[:-1], match.undone[-1]
    match.history = (*match.history, scene.checkpoint(later.move))
    match.deeds = ()
    _restore_climbs(scene, later)
    scene.change(scene.game.undo(match, later.position), "undo", deed=Line("undo.redo_deed"))
    _name_move(scene, later.move)
    scene.say(Line("undo.redone"))
    tell_score(scene)


# These also work just after the end, when a misheard last move may still be taken back.
RULES: tuple[Rule[FullScene], ...] = (
    Rule("undo", when=_must_ask, do=_warn, then=lambda _: _UNDO.proposed()),
    Rule("undo", when=_can_undo, do=_undo, to=NEXT),
    Rule("undo", refusal="nothing_to_undo"),
    Rule("redo", when=_can_redo, do=_redo, to=NEXT),
    Rule("redo", refusal="nothing_to_redo"),
)
