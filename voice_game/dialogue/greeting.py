"""Hello, with something from last time. It never speaks of how long she has been away."""

from dataclasses import replace

from voice_game.core.players import OWN_LINES, Player
from voice_game.core.speech import Line
from voice_game.core.turn import Sound
from voice_game.dialogue import keepsakes, seating
from voice_game.dialogue.content import COMPUTERS, PRESENTS
from voice_game.dialogue.scene import FullScene

_Memory = tuple[Line, tuple[Sound, ...]]


def say_hello(scene: FullScene) -> None:
    """By itself it is for a game that goes on, whose score is what there is to remember."""
    scene.say(scene.in_wording(Line("hello_again"), scene.family.greetings))
    scene.family = replace(scene.family, greetings=scene.family.greetings + 1)


def greet(scene: FullScene) -> None:
    players, count = seating.usual_players(scene), scene.family.greetings
    known = [each for each in players if keepsakes.so_far(scene, each).last_time]
    if not known:
        scene.say(Line("hello"))
        return
    say_hello(scene)
    # Each child in turn, each kind of memory in turn, and then the next wording of each.
    hers, child = divmod(count, len(known))
    if memories := _memories(scene, known[child], hers, len(players)):
        wording, kind = divmod(hers, len(memories))
        line, sounds = memories[kind]
        scene.say(scene.in_wording(line, wording), *sounds)


def _memories(scene: FullScene, player: Player, number: int, children: int) -> list[_Memory]:
    profile, name = keepsakes.so_far(scene, player), player.name
    if (last := profile.last_time) is None:
        return []
    memories: list[_Memory] = []
    if toys := last.toys or profile.toys:
        toy, key = toys[number % len(toys)], "new_toy" if last.toys else "old_toy"
        line = Line(f"last_time.{key}", player=name, toy=toy, count=children)
        memories.append((line, scene.sounds_of(PRESENTS, toy)))
    if scene.unfinished:  # That game is about to be named anyway.
        return memories
    if last.robot in COMPUTERS:
        memories.append((Line(f"{OWN_LINES}.{last.robot}.again").by(last.robot), ()))
    if entry := scene.content.menu.get(last.game):
        key = "won" if last.won else "played"
        memories.append(
            (Line(f"last_time.{key}", player=name, game=entry.title, count=children), ())
        )
    return memories
