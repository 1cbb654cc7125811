"""Who sits down to a game: each child's level and sound, and the computers who join them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_game.core.players import Level, Player
from voice_game.core.request import Request
from voice_game.core.turn import PLAYER_CUES
from voice_game.dialogue.profiles import ChosenLevel
from voice_game.dialogue.scene import FullScene

NICKNAMES = tuple(Player(cue.value.title(), sound=cue) for cue in PLAYER_CUES)
# Two for each strength, weakest first. Each has lines of its own in lines.yaml.
_COMPUTERS = ("Wobble", "Pickle", "Gizmo", "Pixel", "Professor", "Captain")


def known_players(scene: FullScene) -> tuple[Player, ...]:
    """Real names first, then the nicknames that anybody may pick."""
    household = {player.name: player for player in scene.household.players}
    named = (household.get(name, Player(name)) for name in scene.request.players)
    by_name: dict[str, Player] = {}
    for player in (*named, *household.values(), *NICKNAMES):
        by_name.setdefault(player.name.casefold(), player)
    return tuple(by_name.values())


def player_called(scene: FullScene, name: str) -> Player:
    return next((player for player in known_players(scene) if player.name == name), Player(name))


def usual_players(scene: FullScene) -> tuple[Player, ...]:
    household = [player.name for player in scene.household.players]
    names = scene.request.players or household or scene.family.last_players
    return tuple(player_called(scene, name) for name in names)


def remember_level(scene: FullScene, name: str, level: Level) -> None:
    chosen = ChosenLevel(level, instead_of=player_called(scene, name).level)
    scene.family = replace(scene.family, levels={**scene.family.levels, name: chosen})


def computers_for(request: Request, humans: int) -> int:
    return int(humans == 1) if request.computers is None else request.computers


def with_sounds(humans: Sequence[Player]) -> list[Player]:
    taken = {player.sound for player in humans}
    free = (cue for cue in PLAYER_CUES if cue not in taken)
    return [player if player.sound else replace(player, sound=next(free)) for player in humans]


def seat(scene: FullScene, humans: Sequence[Player]) -> tuple[Player, ...]:
    seated = [replace(player, level=_level(scene, player)) for player in with_sounds(humans)]
    level = strength(scene, seated)
    taken = {player.name.casefold() for player in seated}
    order = (*_COMPUTERS[2 * level.rank :], *_COMPUTERS[: 2 * level.rank])
    free = [name for name in order if name.casefold() not in taken]
    names = free[: computers_for(scene.request, len(seated))]
    return (*seated, *(Player(name, level, computer=True) for name in names))


def strength(scene: FullScene, humans: Iterable[Player]) -> Level:
    youngest = min((player.level for player in humans), key=lambda level: level.rank)
    return scene.household.computer_strength or youngest


def _level(scene: FullScene, player: Player) -> Level:
    chosen = scene.family.levels.get(player.name)
    remembered = chosen.level if chosen and chosen.instead_of == player.level else player.level
    return scene.request.level or remembered
