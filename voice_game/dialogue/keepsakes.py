"""What a child keeps from her games: toys, wins and surprises.

The saved game's end may yet be undone, so it joins her profile only when the next one begins.
"""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.core.game import chance
from voice_game.core.ladder import pace_after
from voice_game.core.players import Player
from voice_game.dialogue.content import PRESENTS
from voice_game.dialogue.profiles import LastTime, Profile
from voice_game.dialogue.scene import Exhibit, FullScene

SURPRISE = "surprises"
# By the games that she has finished, won or lost, on whatever days.
SURPRISES = {2: "music box", 4: "joke book", 7: "magic hat", 11: "singing dogs", 16: "fireworks"}


def so_far(scene: FullScene, player: Player) -> Profile:
    """Her profile, with the saved game in it."""
    profile, seat = scene.family.profile(player), _seat_of(scene, player)
    if seat is None:
        return profile
    setup, won = scene.match.setup, _has_won(scene, player)
    new = scene.game.presents(scene.match.position, seat) or gift(scene, player)
    robot = next((each for each in setup.players if each.computer), None)
    paces = dict(profile.paces)
    pace = paces.get(setup.variant, scene.game.first_pace)
    if robot and robot.pace == pace and scene.winners:  # A slower one was another child's.
        child_won = any(not each.computer for each in scene.winners)
        paces[setup.variant] = pace_after(pace, child_won=child_won)
    return replace(
        profile,
        wins=profile.wins + won,
        games=profile.games + (not scene.unfinished),
        toys=tuple(dict.fromkeys((*reversed(new), *profile.toys))),
        last_time=LastTime(scene.entry.name, won, new, robot.controller if robot else None),
        paces=paces,
    )


def keep(scene: FullScene, players: Iterable[Player]) -> None:
    kept = {player.id: so_far(scene, player) for player in players}
    scene.family = replace(scene.family, profiles={**scene.family.profiles, **kept})


def gift(scene: FullScene, player: Player) -> tuple[str, ...]:
    """For winning a game that has no presents of its own: a toy that she lacks, if there is one."""
    seat = _seat_of(scene, player)
    if seat is None or not _has_won(scene, player):
        return ()
    if scene.game.presents(scene.match.position, seat) is not None:
        return ()
    names = [piece.name for piece in scene.content.pieces.get(PRESENTS, ())]
    chance(scene.match.setup.seed, "gift", seat).shuffle(names)
    return tuple(sorted(names, key=scene.family.profile(player).toys.__contains__)[:1])


def toy_box(profile: Profile) -> list[Exhibit]:
    """Her latest presents come first, and then the surprises."""
    toys = [Exhibit(PRESENTS, name) for name in profile.toys]
    surprises = [Exhibit(SURPRISE, name) for at, name in SURPRISES.items() if at <= profile.games]
    latest = len(profile.last_time.toys) if profile.last_time else 0
    return [*toys[:latest], *reversed(surprises), *toys[latest:]]


def every_toy(scene: FullScene) -> list[Exhibit]:
    presents = [Exhibit(PRESENTS, piece.name) for piece in scene.content.pieces.get(PRESENTS, ())]
    return [*presents, *(Exhibit(SURPRISE, name) for name in SURPRISES.values())]


def _seat_of(scene: FullScene, player: Player) -> int | None:
    seated = scene.match.setup.players if scene.last_match else ()
    return next((seat for seat, each in enumerate(seated) if each.id == player.id), None)


def _has_won(scene: FullScene, player: Player) -> bool:
    return any(each.id == player.id for each in scene.winners)
