"""A game's life cycle: starting, carrying on, undoing, ending, and giving up for another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from voice_game.core.game import Ending, Game, Setup, chance
from voice_game.core.players import Player
from voice_game.core.reports import GameOver
from voice_game.core.speech import Line, all_of
from voice_game.core.statechart import NEXT, Question, Rule, Signal, State, yes_or_no
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.profiles import Counters
from voice_game.dialogue.scene import FullScene, SetupForm
from voice_game.dialogue.states import adjusting, helping, places, resting

_Rules = tuple[Rule[FullScene], ...]


def _seed_after(seed: int) -> int:
    return chance(seed, "next game").getrandbits(32)


def _begin(scene: FullScene, setup: Setup) -> None:
    game = scene.content.menu[setup.variant].game
    scene.last_match = game.new_match(setup, scene.content.games[game.name].pieces)
    scene.next_seed, scene.counters = _seed_after(setup.seed), Counters()
    seating.remember_players(scene, setup.humans)
    scene.form, scene.request = SetupForm(), replace(scene.request, game=None, resume=False)


def _start(scene: FullScene, name: str, humans: Sequence[Player]) -> None:
    entry = scene.content.menu[name]
    players = seating.seat(scene, humans, entry.variant)
    options = entry.options | (scene.request.options & entry.variant.options)
    met = scene.match.setup.players if scene.last_match and not scene.request.game else ()
    _begin(scene, Setup(entry.variant.name, players, scene.next_seed, options))
    if computers := [player.name for player in players if player.computer and player not in met]:
        scene.say(Line("joins", players=all_of(computers), count=len(computers)))


def start_as_asked(scene: FullScene) -> None:
    _start(scene, str(scene.request.game), seating.usual_players(scene))


def start_as_planned(scene: FullScene) -> None:
    _start(scene, str(scene.form.game), scene.form.humans)
    setup, family = scene.match.setup, scene.family
    scene.match.practice = any(setup.variant not in family.profile(p).taught for p in setup.humans)


def rematch(scene: FullScene) -> None:
    """Going first is an advantage, so it moves on a seat."""
    setup = scene.match.setup
    scene.say(Line("rematch"))
    _begin(
        scene, replace(setup, seed=scene.next_seed, first=(setup.first + 1) % len(setup.players))
    )


def plan_afresh(scene: FullScene) -> None:
    scene.form = SetupForm()


def reopen(scene: FullScene) -> None:
    """Take up a game that was saved by an earlier run."""
    scene.next_seed = _seed_after(scene.match.setup.seed)
    if not scene.game_is_bookmarked:
        scene.machine.remember(Tag.BOOKMARK, f"awake.{NEXT}")
    scene.change(scene.match.position, "resume")


def resume_saved(scene: FullScene) -> None:
    """A state that a later release has renamed is simply found again from the position."""
    if scene.saved_state:
        scene.machine.remember(Tag.BOOKMARK, scene.saved_state)
    reopen(scene)


def tell_score(scene: FullScene) -> None:
    scene.say(scene.game.standing(scene.match))


def _is_over(scene: FullScene) -> bool:
    return not scene.unfinished


def _announce_end(scene: FullScene) -> None:
    outcome, players = scene.game.outcome(scene.match.position), scene.match.setup.players
    if outcome is None:
        raise LookupError("the game is not over")
    winners = [players[seat] for seat in outcome.winners]
    names = [player.name for player in winners]
    scene.draft.ending = GameOver(tuple(names), outcome.reason.value)
    scene.say(Cue.WIN if winners else Cue.CHIME)
    ending = outcome.reason if winners or outcome.reason is Ending.TIE else "nobody"
    key = scene.own_or_shared(f"ending.{ending}")
    scene.say(Line(key, players=all_of(names or [""]), count=len(names)))
    others = [player.name for player in scene.match.setup.humans if player not in winners]
    if winners and others:
        scene.say(Line("ending.well_played", players=all_of(others)))


def _can_undo(scene: FullScene) -> bool:
    return bool(scene.match.history)


def _undo(scene: FullScene) -> None:
    *rest, earlier = scene.match.history
    scene.match.history = tuple(rest)
    scene.change(scene.game.undo(scene.match, earlier), "undo")
    scene.say(Line("undone"))
    tell_score(scene)


def _level_rules(intent: str, direction: int) -> _Rules:
    can, shift = adjusting.can_shift_level(direction), adjusting.shift_level(direction)
    return (Rule(intent, when=can, do=shift, to=NEXT), Rule(intent, refusal=f"limit.{intent}"))


# These also work just after the end, when a misheard last move may still be taken back.
ABOUT_THE_GAME: _Rules = (
    Rule("rules", do=helping.tell_rules),
    Rule("score", do=tell_score),
    Rule("undo", when=_can_undo, do=_undo, to=NEXT),
    Rule("undo", refusal="nothing_to_undo"),
)


def _is_playing(game: Game[Any, Any]) -> Callable[[FullScene], bool]:
    return lambda scene: scene.game is game


def state_for(games: Iterable[Game[Any, Any]]) -> State[FullScene]:
    games = tuple(games)
    onward: State[FullScene] = State(
        "next",
        rules=(
            Rule(Signal.AT_ONCE, when=_is_over, do=_announce_end, to=places.GAME_OVER),
            *(Rule(Signal.AT_ONCE, when=_is_playing(game), to=game.flow.name) for game in games),
        ),
    )
    return State(
        "game",
        tags=(Tag.GAME, Tag.SEATED, Tag.BOOKMARK),
        children=(onward, *(game.flow for game in games)),
        rules=(
            *ABOUT_THE_GAME,
            *_level_rules("easier", -1),
            *_level_rules("harder", 1),
            Rule("new_game", to="are-you-sure"),
            Rule("play_again", to="are-you-sure"),
            Rule("wake", when=resting.wants_other_game, to="are-you-sure"),
            Rule("wake", to=places.CARRY_ON),
            Rule("resume", do=helping.repeat),
            Rule("whose_turn", do=helping.tell_whose_turn),
        ),
    )


def _is_at_question(scene: FullScene) -> bool:
    bookmark = scene.machine.last(Tag.BOOKMARK)
    return bookmark is not None and bookmark.state.ask is not None


def _recap(scene: FullScene) -> None:
    if scene.game_is_bookmarked and scene.unfinished:
        scene.say(Line("carry_on"))
        tell_score(scene)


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


def keep_players(scene: FullScene, game: str | None) -> None:
    humans = [seating.player_called(scene, player.name) for player in scene.match.setup.humans]
    scene.form = SetupForm(game, len(humans), humans)


def _note_what_for(scene: FullScene) -> None:
    game = resting.named_game(scene)
    scene.form = SetupForm(game)
    if game and Tag.GAME in scene.topic.tags:
        keep_players(scene, game)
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
        Rule("yes", when=_wants_rematch, do=rematch, to=places.GAME),
        Rule("yes", to=places.PLAN),
        Rule("no", to=places.CARRY_ON),
        Rule("resume", to=places.CARRY_ON),
    ),
)
