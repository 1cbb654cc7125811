"""Slower, faster, louder, quieter, easier and harder."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.players import Player
from voice_game.core.speech import Line
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.scene import FullScene

_Action = Callable[[FullScene], None]
_Guard = Callable[[FullScene], bool]


def _speed_steps(scene: FullScene, direction: int) -> int:
    return scene.surroundings.speed.turned(scene.family.speed_steps, direction)


def _volume_steps(scene: FullScene, direction: int) -> int:
    return scene.surroundings.volume.turned(scene.family.volume_steps, direction)


def can_turn_speed(direction: int) -> _Guard:
    return lambda scene: (
        scene.can.volume and (_speed_steps(scene, direction) != scene.family.speed_steps)
    )


def can_turn_volume(direction: int) -> _Guard:
    return lambda scene: (
        scene.can.volume and (_volume_steps(scene, direction) != scene.family.volume_steps)
    )


def turn_speed(direction: int) -> _Action:
    def turn(scene: FullScene) -> None:
        scene.family = replace(scene.family, speed_steps=_speed_steps(scene, direction))
        _acknowledge(scene)

    return turn


def turn_volume(direction: int) -> _Action:
    def turn(scene: FullScene) -> None:
        scene.family = replace(scene.family, volume_steps=_volume_steps(scene, direction))
        _acknowledge(scene)

    return turn


def _acknowledge(scene: FullScene) -> None:
    scene.say(Cue.HEARD, Line(f"adjusted.{scene.intent}"))
    scene.draft.repeatable = False


def _askers(scene: FullScene) -> tuple[Player, ...]:
    """The child whose question is open or, in a race, all of them."""
    due = scene.question and scene.question.player
    return (due,) if due else scene.match.setup.humans


def can_shift_level(direction: int) -> _Guard:
    return lambda scene: any(p.level.shifted(direction) != p.level for p in _askers(scene))


def shift_level(direction: int) -> _Action:
    def shift(scene: FullScene) -> None:
        setup, askers = scene.match.setup, {player.id for player in _askers(scene)}
        players = [
            replace(player, level=player.level.shifted(direction))
            if player.id in askers
            else player
            for player in setup.players
        ]
        free = [p for p in players if p.id in askers and not seating.fixed_level(scene, p)]
        for player in free:
            seating.remember_level(scene, player, player.level)
        scene.match.setup = replace(setup, players=seating.with_matched_computers(scene, players))
        _acknowledge(scene)
        if not free:
            scene.say(Line("adjusted.this_game"))

    return shift
