"""Who sits down to a game: each child's level and sound, and the computers who join them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_game.core.game import Variant
from voice_game.core.players import Level, Player, computer_player, person
from voice_game.core.request import Request
from voice_game.core.speech import Line
from voice_game.core.turn import PLAYER_CUES
from voice_game.dialogue.profiles import ChosenLevel
from voice_game.dialogue.scene import FullScene

NICKNAMES = tuple(replace(person(cue.value.title()), sound=cue) for cue in PLAYER_CUES)
# Two for each strength, weakest first. Each has its name and its lines in lines.yaml.
_COMPUTERS = ("wobble", "pickle", "gizmo", "pixel", "professor", "captain")


def known_players(scene: FullScene) -> tuple[Player, ...]:
    """Real names first, then the nicknames that anybody may pick."""
    household = {player.name: player for player in scene.household.players}
    named = (household.get(name, person(name)) for name in scene.request.players)
    by_name: dict[str, Player] = {}
    for player in (*named, *household.values(), *NICKNAMES):
        by_name.setdefault(player.name.casefold(), player)
    return tuple(replace(p, id=scene.family.id_of(p.name)) for p in by_name.values())


def is_nickname(player: Player) -> bool:
    """Until the players are seated, only a nickname has a sound."""
    return player.sound is not None


def player_called(scene: FullScene, name: str) -> Player:
    stranger = Player(scene.family.id_of(name), name)
    return next((player for player in known_players(scene) if player.name == name), stranger)


def usual_players(scene: FullScene) -> tuple[Player, ...]:
    household = [player.name for player in scene.household.players]
    profiles = scene.family.profiles
    remembered = [profiles[key].name for key in scene.family.last_players if key in profiles]
    names = scene.request.players or household or remembered
    return tuple(player_called(scene, name) for name in names)


def remember_level(scene: FullScene, player: Player, level: Level) -> None:
    chosen = ChosenLevel(level, instead_of=player_called(scene, player.name).level)
    scene.family = scene.family.with_profile(player, level=chosen)


def remember_players(scene: FullScene, humans: Sequence[Player]) -> None:
    for player in humans:
        scene.family = scene.family.with_profile(player, name=player.name)
    scene.family = replace(scene.family, last_players=tuple(player.id for player in humans))


def computers_for(request: Request, humans: int, variant: Variant) -> int:
    """Unless told otherwise, one joins a lone child if there is room, or as many as are needed."""
    if request.computers is not None:
        return request.computers
    return max(int(humans == 1 < variant.max_players), variant.min_players - humans)


def can_seat(request: Request, humans: int, variant: Variant) -> bool:
    seats = humans + computers_for(request, humans, variant)
    return variant.min_players <= seats <= variant.max_players


def wrong_count(least: int, most: int) -> Line:
    if least == most:
        return Line("wrong_count_exactly", count=least)
    return Line("wrong_count", least=least, most=most)


def with_sounds(humans: Sequence[Player]) -> list[Player]:
    taken = {player.sound for player in humans}
    free = (cue for cue in PLAYER_CUES if cue not in taken)
    return [player if player.sound else replace(player, sound=next(free)) for player in humans]


def seat(scene: FullScene, humans: Sequence[Player], variant: Variant) -> tuple[Player, ...]:
    seated = [replace(player, level=_level(scene, player)) for player in with_sounds(humans)]
    level = strength(scene, seated)
    taken = {player.name.casefold() for player in seated}
    order = (*_COMPUTERS[2 * level.rank :], *_COMPUTERS[: 2 * level.rank])
    named = (computer_player(c, scene.words(Line(f"computer.{c}.name")), level) for c in order)
    free = [player for player in named if player.name.casefold() not in taken]
    return (*seated, *free[: computers_for(scene.request, len(seated), variant)])


def strength(scene: FullScene, humans: Iterable[Player]) -> Level:
    youngest = min((player.level for player in humans), key=lambda level: level.rank)
    return scene.household.computer_strength or youngest


def _level(scene: FullScene, player: Player) -> Level:
    chosen = scene.family.profile(player).level
    remembered = chosen.level if chosen and chosen.instead_of == player.level else player.level
    return scene.request.level or remembered
