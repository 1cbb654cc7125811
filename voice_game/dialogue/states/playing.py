"""A game's life cycle: starting, carrying on, undoing, ending, and giving up for another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from voice_game.core.game import Ending, Game, Setup, chance
from voice_game.core.players import Player, own_line
from voice_game.core.reports import GameOver
from voice_game.core.speech import Line, all_of
from voice_game.core.statechart import NEXT, Question, Rule, Signal, State, yes_or_no
from voice_game.core.turn import Cue
from voice_game.dialogue import keepsakes, seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.profiles import Counters
from voice_game.dialogue.scene import FullScene, SetupForm
from voice_game.dialogue.states import (
    adjusting,
    curfew,
    explaining,
    helping,
    joining,
    places,
    resting,
    toy_box,
    undoing,
)

_Rules = tuple[Rule[FullScene], ...]


def _seed_after(seed: int) -> int:
    return chance(seed, "next game").getrandbits(32)


def _begin(scene: FullScene, setup: Setup) -> None:
    game = scene.content.menu[setup.variant].game
    keepsakes.keep(scene, scene.match.setup.humans if scene.last_match else ())
    pieces = scene.content.games[game.name].pieces_for(setup.options)
    scene.last_match = game.new_match(seating.adapted(scene, setup), pieces)
    scene.next_seed, scene.counters = _seed_after(setup.seed), Counters()
    scene.has_new_company = False
    seating.remember_players(scene, setup.humans)
    scene.form, scene.request = SetupForm(), replace(scene.request, game=None, resume=False)


def _start(scene: FullScene, name: str, humans: Sequence[Player], *, by_voice: bool) -> None:
    entry = scene.content.menu[name]
    options = entry.options | (scene.request.options & entry.variant.options)
    adapts = by_voice and not scene.request.level
    setup = Setup(entry.variant.name, tuple(humans), scene.next_seed, options, adapts=adapts)
    earlier = scene.match.setup.players if scene.last_match and not scene.request.game else ()
    _begin(scene, seating.seat(scene, setup, entry.variant))
    met = {player.id for player in earlier}
    if robots := [p for p in scene.match.setup.players if p.computer and p.id not in met]:
        scene.say(Line("joins", players=all_of(p.name for p in robots), count=len(robots)))
        scene.say(*(own_line(robot, "hello") for robot in robots))
    elif by_voice and not scene.draft.speech:  # Or her answer might be met by a player's sound.
        scene.say(Line("said_back", words=entry.title))


def start_as_asked(scene: FullScene) -> None:
    _start(scene, str(scene.request.game), seating.usual_players(scene), by_voice=False)


def start_as_planned(scene: FullScene) -> None:
    _start(scene, str(scene.form.game), scene.form.humans, by_voice=True)
    setup, family = scene.match.setup, scene.family
    untaught = (p.id for p in setup.humans if setup.variant not in family.profile(p).taught)
    scene.match.learners = tuple(untaught)


def rematch(scene: FullScene) -> None:
    """Going first is an advantage, so it moves on a seat."""
    seating.catch_up(scene)
    setup, learners = scene.match.setup, scene.match.learners
    players, first = (
        seating.for_rematch(scene, setup.players),
        (setup.first + 1) % len(setup.players),
    )
    scene.say(Line("rematch"))
    _begin(scene, replace(setup, players=players, seed=scene.next_seed, first=first))
    scene.match.learners = learners


def _plan_with_waiting(scene: FullScene) -> None:
    seating.keep_players(scene, scene.children, scene.entry.name)


def _plan_with_new_company(scene: FullScene) -> None:
    scene.form = SetupForm(scene.entry.name)


def rematch_on(trigger: str, when: Callable[[FullScene], bool] | None = None) -> _Rules:
    """A newcomer who had to wait is in it, if the game has room."""

    def has_new_company(scene: FullScene) -> bool:
        return (when is None or when(scene)) and seating.has_new_company(scene)

    def has_waiting(scene: FullScene) -> bool:
        return (when is None or when(scene)) and bool(scene.match.waiting)

    return (
        Rule(trigger, has_new_company, _plan_with_new_company, to=places.PLAN),
        Rule(trigger, has_waiting, _plan_with_waiting, to=places.PLAN),
        Rule(trigger, when, rematch, to=places.GAME),
    )


def plan_afresh(scene: FullScene) -> None:
    scene.form = SetupForm()


def reopen(scene: FullScene) -> None:
    """Take up a game that was saved by an earlier run."""
    scene.next_seed = _seed_after(scene.match.setup.seed)
    scene.is_stale, scene.has_new_company = True, False
    _catch_up(scene)
    scene.change(scene.match.position, "resume")


def _catch_up(scene: FullScene) -> None:
    """Other settings may call for another question."""
    if not scene.game_is_bookmarked or seating.is_out_of_date(scene):
        scene.machine.remember(Tag.BOOKMARK, f"awake.{NEXT}")
    seating.catch_up(scene)


def resume_saved(scene: FullScene) -> None:
    """A state that a later release has renamed is simply found again from the position."""
    saved = scene.content.chart.vertices.get(scene.saved_state or "")
    if saved and Tag.SEATED in saved.tags:
        scene.machine.remember(Tag.BOOKMARK, saved.path)
    reopen(scene)


def _announce_end(scene: FullScene) -> None:
    outcome, players = scene.game.outcome(scene.match.position), scene.match.setup.players
    if outcome is None:
        raise LookupError("the game is not over")
    winners = [players[seat] for seat in outcome.winners]
    names = [player.name for player in winners]
    scene.draft.ending = GameOver(tuple(names), outcome.reason.value)
    child_won = any(not player.computer for player in winners)
    scene.say(Cue.WIN if child_won else Cue.CHIME)
    ending = outcome.reason if winners or outcome.reason is Ending.TIE else "nobody"
    ending = "robot" if winners and not child_won and outcome.reason is Ending.WON else ending
    key = scene.own_or_shared(f"ending.{ending}")
    scene.say(Line(key, players=all_of(names or [""]), count=len(names)))
    others = [player.name for player in scene.match.setup.humans if player not in winners]
    if winners and others:
        scene.say(Line("ending.well_played", players=all_of(others)))
    if robot := next((p for p in (*winners, *players) if p.computer and winners), None):
        scene.say(own_line(robot, "beaten" if child_won else "won"))
    toy_box.fill(scene)


def _learner(scene: FullScene) -> Player | None:
    player = scene.question.player if scene.question else None
    return player if player and player.id in scene.match.learners else None


def _is_practising(scene: FullScene) -> bool:
    return _learner(scene) is not None


def _skip_practice(scene: FullScene) -> None:
    scene.end_practice(scene.match.setup.players.index(_learner(scene)))
    scene.say(Line("no_practice"))


def _wants_game_with_no_room(scene: FullScene) -> bool:
    if not resting.wants_other_game(scene):
        return False
    variant = scene.content.menu[str(scene.slots["game"])].variant
    return not seating.can_seat(scene.request.computers, len(scene.children), variant)


def _explain_no_room(scene: FullScene) -> None:
    variant = scene.content.menu[str(scene.slots["game"])].variant
    scene.say(seating.wrong_count(variant.min_players, variant.max_players))


def level_rules(to: str | None = None) -> _Rules:
    return (
        *adjusting.unless_locked("level", "easier", "harder"),
        Rule("easier", adjusting.can_shift_level(-1), adjusting.shift_level(-1), to),
        Rule("easier", refusal="limit.easier"),
        Rule("harder", adjusting.can_shift_level(1), adjusting.shift_level(1), to),
        Rule("harder", refusal="limit.harder"),
    )


# These also work just after the end.
ABOUT_THE_GAME: _Rules = (
    Rule("rules", do=helping.tell_rules),
    *explaining.ABOUT_THE_GAME,
    *undoing.RULES,
)


def _is_playing(game: Game[Any, Any]) -> Callable[[FullScene], bool]:
    return lambda scene: scene.game is game


def state_for(games: Iterable[Game[Any, Any]]) -> State[FullScene]:
    games = tuple(games)
    onward: State[FullScene] = State(
        "next",
        enter=seating.catch_up,
        rules=(
            Rule(Signal.AT_ONCE, when=joining.is_over, do=_announce_end, to=places.GAME_OVER),
            *curfew.BETWEEN_MOVES,
            *(Rule(Signal.AT_ONCE, when=_is_playing(game), to=game.flow.name) for game in games),
        ),
    )
    return State(
        "game",
        tags=(Tag.GAME, Tag.SEATED, Tag.BOOKMARK),
        children=(onward, *(game.flow for game in games)),
        rules=(
            *ABOUT_THE_GAME,
            *level_rules(to=NEXT),
            Rule("know_how", when=_is_practising, do=_skip_practice, to=NEXT),
            *joining.rules(mid_game=True),
            Rule("new_game", to="are-you-sure"),
            Rule("play_again", to="are-you-sure"),
            Rule("wake", when=_wants_game_with_no_room, do=_explain_no_room),
            Rule("wake", when=resting.wants_other_game, to="are-you-sure"),
            Rule("wake", to=places.CARRY_ON),
            Rule("resume", do=FullScene.ask_in_full),
            Rule("whose_turn", do=helping.tell_whose_turn),
            Rule(Signal.CHANGED, when=seating.is_out_of_date, to=NEXT),
        ),
    )


def _is_at_question(scene: FullScene) -> bool:
    bookmark = scene.machine.last(Tag.BOOKMARK)
    return bookmark is not None and bookmark.state.ask is not None


def _recap(scene: FullScene) -> None:
    if scene.game_is_bookmarked and scene.unfinished:
        _catch_up(scene)
        scene.say(Line("carry_on"))
        explaining.tell_score(scene)


CARRY_ON: State[FullScene] = State(
    "carry-on",
    children=(
        State(
            "recap",
            enter=_recap,
            rules=(
                Rule(Signal.AT_ONCE, when=_is_at_question, to="question"),
                Rule(Signal.AT_ONCE, to=NEXT),
            ),
        ),
        State("question", enter=FullScene.ask_in_full, history=Tag.BOOKMARK),
    ),
)


def _ask_are_you_sure(scene: FullScene) -> Question:
    return yes_or_no(Line("are_you_sure"))


def _note_what_for(scene: FullScene) -> None:
    game = resting.named_game(scene)
    scene.form = SetupForm(game)
    if game and Tag.GAME in scene.topic.tags:
        seating.keep_players(scene, scene.children, game)
    scene.form.rematch = scene.intent == "play_again"
    if not scene.game_is_bookmarked:
        reopen(scene)


def _wants_rematch(scene: FullScene) -> bool:
    return scene.form.rematch


ARE_YOU_SURE: State[FullScene] = State(
    "are-you-sure",
    enter=_note_what_for,
    ask=_ask_are_you_sure,
    rules=(
        *rematch_on("yes", when=_wants_rematch),
        Rule("yes", to=places.PLAN),
        Rule("no", to=places.CARRY_ON),
        Rule("resume", to=places.CARRY_ON),
    ),
)
