"""A card followed one domino at a time: on easy, and in practice."""

from dataclasses import replace

from voice_game.core.speech import Line
from voice_game.core.turn import Cue
from voice_game.games.cadomino import cards, climbing, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH
from voice_game.games.cadomino.notes import CadominoScene

_TRIES = 3  # At one step, before she is told.


def _link(scene: CadominoScene) -> tuple[str, str]:
    """The animal that she is at, and the one that is with it."""
    chain, step = scene.match.position.current.chain, scene.match.notes.step
    return chain[step], chain[step + 1]


def _on_last_step(scene: CadominoScene) -> bool:
    return scene.match.notes.step == CHAIN_LENGTH - 1


def is_final_call(scene: CadominoScene) -> bool:
    """An answer to the last step, or "found it" with an animal from further on."""
    if cards.is_practice(scene) or (animal := scene.slots.get("animal")) is None:
        return False
    jumps_ahead = scene.intent == "found" and animal not in cards.step_animals(scene)
    return jumps_ahead or (_on_last_step(scene) and animal in cards.step_answers(scene))


def ends_practice(scene: CadominoScene) -> bool:
    answer = scene.match.position.current.chain[-1]
    return cards.is_practice(scene) and scene.slots.get("animal") == answer


def is_right(scene: CadominoScene) -> bool:
    return scene.slots.get("animal") == _link(scene)[1]


def _move_on(scene: CadominoScene) -> None:
    notes = scene.match.notes
    scene.match.notes = replace(notes, step=notes.step + 1, misses=0, clues=0)
    scene.ask_in_full()


def take_step(scene: CadominoScene) -> None:
    animal = _link(scene)[1]
    scene.say(
        cards.said_back(animal), *scene.sounds_of("animals", animal), Line("cadomino.step_right")
    )
    _move_on(scene)


def help_more(scene: CadominoScene) -> None:
    """First all the pairs again, and then only hers."""
    notes = scene.match.notes
    scene.match.notes = replace(notes, misses=notes.misses + 1, helped=True)
    if scene.slots["animal"] == _link(scene)[0]:
        scene.say(Line("cadomino.the_other", animal=_link(scene)[0]))
    (cards.read_her_pair if notes.misses else cards.read_step_again)(scene)


def is_out_of_tries(scene: CadominoScene) -> bool:
    return scene.match.notes.misses == _TRIES - 1


def tell_step(scene: CadominoScene) -> None:
    """A present that she had to be told of is not won, and costs nothing."""
    a, b = _link(scene)
    scene.say(Line("cadomino.told", a=a, b=b))
    if not _on_last_step(scene):
        _move_on(scene)
    elif cards.is_practice(scene):
        _close_practice(scene)
    else:
        present = scene.match.position.current.card.present
        scene.say(Line("cadomino.told_present", animal=b, present=present))
        climbing.note_giving_up(scene)
        scene.match.position = rules.pass_turn(scene.match.position)


def finish_practice(scene: CadominoScene) -> None:
    animal = str(scene.slots["animal"])
    scene.say(cards.said_back(animal), *scene.sounds_of("animals", animal))
    _close_practice(scene)


def _close_practice(scene: CadominoScene) -> None:
    present = scene.match.position.current.card.present
    scene.say(Cue.RUSTLE, Cue.RIGHT, Line("cadomino.right", present=present))
    scene.say(*scene.sounds_of("presents", present), Line("cadomino.practice_done"))
    scene.match.notes = replace(scene.match.notes, novice=True)
    end_practice(scene)


def end_practice(scene: CadominoScene) -> None:
    if (seat := cards.learner(scene)) is not None:
        scene.end_practice(seat)
    scene.match.position = rules.discard_open_card(scene.match.position)
