"""Who sits down to a game: each child's level and sound, and the computers who join them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from voice_game.core.game import Setup, Variant
from voice_game.core.ladder import Climb
from voice_game.core.players import Level, Player, computer_player, person
from voice_game.core.speech import Line
from voice_game.core.turn import PLAYER_CUES
from voice_game.dialogue.content import COMPUTERS
from voice_game.dialogue.profiles import ChosenLevel
from voice_game.dialogue.scene import FullScene, SetupForm

NICKNAMES = tuple(replace(person(cue.value.title()), sound=cue) for cue in PLAYER_CUES)
NICKNAME_NAMES = {player.name for player in NICKNAMES}


def leavers(scene: FullScene) -> tuple[Player, ...]:
    return scene.match.leavers if scene.last_match else ()


def is_coming_back(scene: FullScene, player: Player) -> bool:
    return any(each.id == player.id for each in leavers(scene))


def known_players(scene: FullScene) -> tuple[Player, ...]:
    """Real names first, then the nicknames that anybody may pick."""
    household = {player.name: player for player in scene.household.everybody}
    away = (each.name for each in leavers(scene) if each.name not in NICKNAME_NAMES)
    named = (household.get(name, person(name)) for name in (*scene.request.players, *away))
    by_name: dict[str, Player] = {}
    for player in (*named, *household.values(), *_regulars(scene), *NICKNAMES):
        by_name.setdefault(player.name.casefold(), player)
    return tuple(replace(p, id=scene.family.id_of(p.name)) for p in by_name.values())


def _regulars(scene: FullScene) -> list[Player]:
    """Those who have said their names, or whose voices have been learnt."""
    family = scene.family
    own = (p for key, p in family.profiles.items() if p.introduced or family.voices.get(key))
    return [person(profile.name) for profile in own if profile.name not in NICKNAME_NAMES]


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
    proposed = [scene.form.proposed] if scene.form.proposed else []
    names = scene.request.players or household or proposed or remembered
    return tuple(player_called(scene, name) for name in names)


def likely_players(scene: FullScene) -> Sequence[Player]:
    """Those who are here or, until that is known, those who were last time."""
    return scene.children if scene.is_seated else scene.form.humans or usual_players(scene)


def remember_level(scene: FullScene, player: Player, level: Level) -> None:
    chosen = ChosenLevel(level, instead_of=player_called(scene, player.name).level)
    scene.family = scene.family.with_profile(player, level=chosen)


def remember_players(scene: FullScene, humans: Sequence[Player]) -> None:
    for player in humans:
        scene.family = scene.family.with_profile(player, name=player.name)
    scene.family = replace(scene.family, last_players=tuple(player.id for player in humans))


def computers_for(asked: int | None, humans: int, variant: Variant) -> int:
    """Unless told otherwise, one joins a lone child if there is room, or as many as are needed."""
    if asked is not None:
        return asked
    return max(int(humans == 1 < variant.max_players), variant.min_players - humans)


def can_seat(computers: int | None, humans: int, variant: Variant) -> bool:
    seats = humans + computers_for(computers, humans, variant)
    return variant.min_players <= seats <= variant.max_players


def wrong_count(least: int, most: int) -> Line:
    if least == most:
        return Line("wrong_count_exactly", count=least)
    return Line("wrong_count", least=least, most=most)


def with_sounds(humans: Sequence[Player]) -> list[Player]:
    taken = {player.sound for player in humans}
    free = (cue for cue in PLAYER_CUES if cue not in taken)
    return [player if player.sound else replace(player, sound=next(free)) for player in humans]


def seat(scene: FullScene, setup: Setup, variant: Variant) -> Setup:
    """With its children's levels and sounds, and with the computers who join them."""
    humans = tuple(levelled(scene, player) for player in with_sounds(setup.players))
    seated = adapted(scene, replace(setup, players=humans)).players
    count = computers_for(scene.computers, len(seated), variant)
    return replace(setup, players=(*seated, *free_computers(scene, seated)[:count]))


def adapted(scene: FullScene, setup: Setup) -> Setup:
    """Each child whose level is free is on her own rung, and the computers keep pace."""
    if not setup.adapts:
        return setup
    game = scene.content.menu[setup.variant].game
    free = [player for player in setup.humans if not fixed_level(scene, player)]
    paces = [scene.family.profile(p).paces.get(setup.variant, game.first_pace) for p in free]
    keeps_pace = len(free) == len(setup.humans) and not scene.household.computer_strength

    def fitted(player: Player) -> Player:
        if player.computer:
            return replace(player, pace=min(paces) if keeps_pace else None)
        if game.has_ladder and player in free:
            return player.on(_climb(scene, player))
        since_fixed = player.climb and fixed_level(scene, player)
        return replace(player, climb=None, level=since_fixed or player.level)

    return replace(setup, players=with_matched_computers(scene, [*map(fitted, setup.players)]))


def _climb(scene: FullScene, player: Player) -> Climb:
    """She starts by her age, unless she has since asked for another level."""
    profile = scene.family.profile(player)
    age = scene.household.ages.get(player.name, profile.age)
    by_age = Climb.for_age(age) if age and Level.for_age(age) is player.level else None
    return profile.climb or player.climb or by_age or Climb(player.level.rung).moved(-1)


def free_computers(scene: FullScene, seated: Sequence[Player]) -> list[Player]:
    """Those that could join, the best matched first."""
    level, taken = strength(scene, seated), {player.name.casefold() for player in seated}
    order = (*COMPUTERS[2 * level.rank :], *COMPUTERS[: 2 * level.rank])
    named = (computer_player(each, scene.content.computer_name(each), level) for each in order)
    return [player for player in named if player.name.casefold() not in taken]


def with_matched_computers(scene: FullScene, players: Sequence[Player]) -> tuple[Player, ...]:
    level = strength(scene, players)
    return tuple(replace(each, level=level) if each.computer else each for each in players)


def strength(scene: FullScene, players: Iterable[Player]) -> Level:
    youngest = min(
        (each.level for each in players if not each.computer), key=lambda level: level.rank
    )
    return scene.household.computer_strength or youngest


def fixed_level(scene: FullScene, player: Player) -> Level | None:
    """One that a grown-up gave. A child can change it for a game, but not for good."""
    is_set = player.name in scene.household.levelled
    return scene.request.level or (player_called(scene, player.name).level if is_set else None)


def levelled(scene: FullScene, player: Player) -> Player:
    chosen = scene.family.profile(player).level
    remembered = chosen.level if chosen and chosen.instead_of == player.level else player.level
    return replace(player, level=fixed_level(scene, player) or remembered)


def for_rematch(scene: FullScene, players: Sequence[Player]) -> tuple[Player, ...]:
    again = [replace(each, level=fixed_level(scene, each) or each.level) for each in players]
    return with_matched_computers(scene, again)


def as_in_settings(scene: FullScene, players: Sequence[Player]) -> tuple[Player, ...]:
    """The players of a saved game, with whatever a grown-up has changed since."""

    def refreshed(player: Player) -> Player:
        player = renamed(scene, player)
        if player.computer or player.name not in scene.household.names:
            return player
        now = replace(player_called(scene, player.name), id=player.id, sound=player.sound)
        is_unchanged = now.set_level == player.set_level
        kept = replace(now, level=player.level, climb=player.climb)
        return kept if is_unchanged else levelled(scene, now)

    return with_matched_computers(scene, list(map(refreshed, players)))


def renamed(scene: FullScene, player: Player) -> Player:
    return replace(player, name=scene.family.profile(player).name)


def up_to_date(scene: FullScene) -> Setup:
    setup = scene.match.setup
    return adapted(scene, replace(setup, players=as_in_settings(scene, setup.players)))


def catch_up(scene: FullScene) -> None:
    """Between moves, since a question is put for the level that its player had."""
    if scene.is_stale:
        match, scene.is_stale = scene.match, False
        match.setup = up_to_date(scene)
        match.waiting = tuple(renamed(scene, player) for player in match.waiting)
        match.leavers = tuple(renamed(scene, player) for player in match.leavers)


def is_out_of_date(scene: FullScene) -> bool:
    return scene.is_stale and up_to_date(scene) != scene.match.setup


def has_new_company(scene: FullScene) -> bool:
    if not (scene.has_new_company and scene.last_match):
        return False
    return {each.id for each in usual_players(scene)} != {each.id for each in scene.children}


def keep_players(scene: FullScene, humans: Sequence[Player], game: str | None) -> None:
    """Begin a new form with these, who keep their sounds and are asked nothing."""
    now = (renamed(scene, each) for each in humans)
    kept = [replace(player_called(scene, each.name), sound=each.sound) for each in now]
    scene.form = SetupForm(game, len(kept), kept, known=len(kept))


def undoable(answer: Callable[[FullScene], None]) -> Callable[[FullScene], None]:
    def note(scene: FullScene) -> None:
        form = scene.form
        scene.form = replace(form, absent=set(form.absent), earlier=(form, scene.family))
        answer(scene)

    return note


def add_to_form(scene: FullScene, player: Player) -> None:
    """The sound is settled now, so that the one she is shown is the one she keeps."""
    if player.sound in (other.sound for other in scene.form.humans):
        player = replace(player, sound=None)
    scene.form.humans, scene.form.page = with_sounds([*scene.form.humans, player]), 0
    scene.form.was_unheard = False
    is_known = player.name in scene.household.names or is_coming_back(scene, player)
    is_known |= player.name not in NICKNAME_NAMES or bool(scene.family.voice(player))
    if player.id in scene.family.profiles and not is_known:
        # Perhaps a new child, by an old nickname.
        scene.family = scene.family.with_profile(
            player, age=None, level=None, climb=None, paces={}, taught=()
        )
    if scene.teaching.was_declined and scene.form.count == 1:  # That was before she had a name.
        scene.family = scene.family.with_profile(player, declined_a_lesson=True)
    if sound := scene.can.sounds and scene.form.humans[-1].sound:
        scene.say(Line("said_back", words=player.name), sound, Line("your_sound"))
    else:
        scene.say(Line("welcome", player=player.name))
