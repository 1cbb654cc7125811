"""Asking who is playing: how many, their names and their ages."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.players import MAX_PLAYERS, Level, Player
from voice_game.core.speech import Line, all_of, one_of
from voice_game.core.statechart import MOST_OPTIONS, Option, Question, Rule, State, yes_or_no
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states.places import PLAN

_AGES_OFFERED = range(3, 11)


def _possible_counts(scene: FullScene) -> list[int]:
    menu = scene.content.menu
    entries = [menu[scene.request.game]] if scene.request.game in menu else list(menu.values())
    return [
        count
        for count in range(1, MAX_PLAYERS + 1)
        if any(seating.can_seat(scene.request, count, entry.variant) for entry in entries)
    ]


def _undoable(answer: Callable[[FullScene], None]) -> Callable[[FullScene], None]:
    def note(scene: FullScene) -> None:
        form = scene.form
        scene.form = replace(form, absent=set(form.absent), earlier=(form, scene.family))
        answer(scene)

    return note


def can_undo_answer(scene: FullScene) -> bool:
    return scene.form.earlier is not None


def undo_answer(scene: FullScene) -> None:
    if scene.form.earlier:
        scene.form, family = scene.form.earlier
        scene.family = replace(scene.family, profiles=family.profiles)
        scene.say(Line("undone"))


def has_usual_players(scene: FullScene) -> bool:
    undecided = scene.form.count is None
    return undecided and len(seating.usual_players(scene)) in _possible_counts(scene)


def seat_usual_players(scene: FullScene) -> None:
    scene.form.humans = list(seating.usual_players(scene))
    scene.form.count = len(scene.form.humans)


def _ask_same_players(scene: FullScene) -> Question:
    usual = seating.usual_players(scene)
    names, ids = [player.name for player in usual], tuple(player.id for player in usual)
    key = "ask.same_players" if ids == scene.family.last_players else "ask.these_players"
    return yes_or_no(Line(key, players=all_of(names), count=len(names)))


def _ask_count(scene: FullScene) -> Question:
    counts = _possible_counts(scene)
    return Question(
        prompt=(Line("ask.count"), Cue.SPEAK_NOW),
        choices=tuple(counts),
        options=tuple(Option(count, "number", {"number": count}) for count in counts),
        hint=Line("hint.count", number=counts[0]),
    )


def _count_fits(scene: FullScene) -> bool:
    return scene.slots["number"] in _possible_counts(scene)


def _note_count(scene: FullScene) -> None:
    scene.form.count, scene.form.humans = int(scene.slots["number"]), []
    scene.say(Line("said_back", words=scene.form.count))


def _explain_count(scene: FullScene) -> None:
    counts = _possible_counts(scene)
    scene.say(seating.wrong_count(counts[0], counts[-1]))


def _free_players(scene: FullScene) -> list[Player]:
    taken = {player.name for player in scene.form.humans} | scene.form.absent
    return [player for player in seating.known_players(scene) if player.name not in taken]


def _unhearable(scene: FullScene) -> list[Player]:
    return [p for p in _free_players(scene) if not (seating.is_nickname(p) or scene.can_hear(p))]


def needs_name(scene: FullScene) -> bool:
    return len(scene.form.humans) < (scene.form.count or 0)


def must_guess_name(scene: FullScene) -> bool:
    return needs_name(scene) and bool(_unhearable(scene))


def _ask_name(scene: FullScene) -> Question:
    names = [player.name for player in _free_players(scene)]
    who = "next" if scene.form.humans else "alone" if scene.form.count == 1 else "first"
    return Question(
        prompt=(Line(f"ask.name.{who}", names=one_of(names[:MOST_OPTIONS])), Cue.SPEAK_NOW),
        choices=tuple(names),
        options=tuple(Option(name, "name", {"player": name}) for name in names[:MOST_OPTIONS]),
        hint=Line("hint.name", player=names[0]),
    )


def _name_is_free(scene: FullScene) -> bool:
    return all(player.name != scene.slots["player"] for player in scene.form.humans)


def _seat(scene: FullScene, player: Player) -> None:
    """The sound is settled now, so that the one she is shown is the one she keeps."""
    if player.sound in (other.sound for other in scene.form.humans):
        player = replace(player, sound=None)
    scene.form.humans = seating.with_sounds([*scene.form.humans, player])
    if player.id in scene.family.profiles and player.name not in scene.household.names:
        # Perhaps a new child, by an old nickname.
        scene.family = scene.family.with_profile(player, age=None, level=None)
    greeting = Line("your_sound" if scene.can.sounds else "welcome", player=player.name)
    scene.say(scene.form.humans[-1].sound or Cue.HEARD, greeting)


def _seat_named(scene: FullScene) -> None:
    _seat(scene, seating.player_called(scene, str(scene.slots["player"])))


def _ask_is_playing(scene: FullScene) -> Question:
    return yes_or_no(Line("ask.is_playing", player=_unhearable(scene)[0].name))


def _seat_guessed(scene: FullScene) -> None:
    _seat(scene, _unhearable(scene)[0])


def _rule_out_guessed(scene: FullScene) -> None:
    scene.form.absent.add(_unhearable(scene)[0].name)


def _ageless(scene: FullScene) -> list[Player]:
    """Those whose level nothing has settled: no flag, no setting and no earlier answer."""
    if scene.request.level or scene.request.players:
        return []
    nicknames = {player.name for player in seating.NICKNAMES} - scene.household.names
    unsettled = scene.household.ageless | nicknames
    unasked = (player for player in scene.form.humans if not scene.family.profile(player).level)
    return [player for player in unasked if player.name in unsettled]


def needs_age(scene: FullScene) -> bool:
    return bool(_ageless(scene))


def _ask_age(scene: FullScene) -> Question:
    player = _ageless(scene)[0]
    key = "ask.age" if scene.form.count == 1 else "ask.age_of"
    return Question(
        prompt=(Line(key, player=player.name), Cue.SPEAK_NOW),
        choices=tuple(_AGES_OFFERED),
        options=tuple(Option(age, "age", {"age": age}) for age in _AGES_OFFERED),
        hint=Line("hint.age"),
        player=player,
    )


def _note_age(scene: FullScene) -> None:
    age, player = int(scene.slots["age"]), _ageless(scene)[0]
    scene.family = scene.family.with_profile(player, age=age)
    seating.remember_level(scene, player, Level.for_age(age))
    scene.say(Line("said_back", words=age))


def _seat_usual_for_game(scene: FullScene) -> None:
    seat_usual_players(scene)
    scene.form.game = str(scene.slots["game"])


STATES: tuple[State[FullScene], ...] = (
    State(
        "same-players",
        ask=_ask_same_players,
        rules=(
            Rule("yes", do=_undoable(seat_usual_players), to=PLAN),
            Rule("no", to="player-count"),
            Rule("game", do=_seat_usual_for_game, to=PLAN),
        ),
    ),
    State(
        "player-count",
        ask=_ask_count,
        rules=(
            Rule("number", when=_count_fits, do=_undoable(_note_count), to=PLAN),
            Rule("number", do=_explain_count),
        ),
    ),
    State(
        "name",
        ask=_ask_name,
        rules=(
            Rule("name", when=_name_is_free, do=_undoable(_seat_named), to=PLAN),
            Rule("name", refusal="name_taken"),
        ),
    ),
    State(
        "is-playing",
        ask=_ask_is_playing,
        rules=(
            Rule("yes", do=_undoable(_seat_guessed), to=PLAN),
            Rule("no", do=_undoable(_rule_out_guessed), to=PLAN),
        ),
    ),
    State("age", ask=_ask_age, rules=(Rule("age", do=_undoable(_note_age), to=PLAN),)),
)
