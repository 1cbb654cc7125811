"""A game's life cycle: starting, carrying on, undoing, ending, and giving up for another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from voice_game.core.flow import NEXT, Question, Rule, Signal, State, yes_or_no
from voice_game.core.game import Game
from voice_game.core.match import Setup, chance
from voice_game.core.players import Player
from voice_game.core.speech import Line, all_of
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.conversation import Conversation, Plan
from voice_game.dialogue.states import adjusting, helping, places, resting

_Rules = tuple[Rule[Conversation], ...]


def _seed_after(seed: int) -> int:
    return chance(seed, "next game").getrandbits(32)


def _begin(talk: Conversation, setup: Setup) -> None:
    talk.last_match = talk.content.menu[setup.variant].game.new_match(setup, talk.pieces)
    talk.next_seed = _seed_after(setup.seed)
    talk.family = replace(talk.family, last_players=tuple(p.name for p in setup.humans))
    talk.plan, talk.request = Plan(), replace(talk.request, game=None, resume=False)


def _start(talk: Conversation, name: str, humans: Sequence[Player]) -> None:
    entry, players = talk.content.menu[name], seating.seat(talk, humans)
    options = entry.options | (talk.request.options & entry.variant.options)
    met = talk.match.setup.players if talk.last_match and not talk.request.game else ()
    _begin(talk, Setup(entry.variant.name, players, talk.next_seed, options))
    if computers := [player.name for player in players if player.computer and player not in met]:
        talk.say(Line("joins", players=all_of(computers), count=len(computers)))


def start_as_asked(talk: Conversation) -> None:
    _start(talk, str(talk.request.game), talk.request.players)


def start_as_planned(talk: Conversation) -> None:
    _start(talk, str(talk.plan.game), talk.plan.humans)
    setup, taught = talk.match.setup, talk.family.taught
    talk.match.practice = any(setup.variant not in taught.get(p.name, ()) for p in setup.humans)


def rematch(talk: Conversation) -> None:
    """Going first is an advantage, so it moves on a seat."""
    setup = talk.match.setup
    talk.say(Line("rematch"))
    _begin(talk, replace(setup, seed=talk.next_seed, first=(setup.first + 1) % len(setup.players)))


def plan_afresh(talk: Conversation) -> None:
    talk.plan = Plan()


def reopen(talk: Conversation) -> None:
    """Take up a game that was saved by an earlier run."""
    talk.next_seed = _seed_after(talk.match.setup.seed)
    if not places.is_within(talk.bookmark or "", places.GAME):
        talk.bookmark = f"awake.{NEXT}"
    talk.change(talk.match.position, "resume")


def tell_score(talk: Conversation) -> None:
    talk.say(talk.game.standing(talk.match))


def _is_over(talk: Conversation) -> bool:
    return not talk.unfinished


def _announce_end(talk: Conversation) -> None:
    outcome, players = talk.game.outcome(talk.match.position), talk.match.setup.players
    if outcome is None:
        raise LookupError("the game is not over")
    winners = [players[seat] for seat in outcome.winners]
    names = [player.name for player in winners]
    talk.reply.ending = {"event": "game_over", "winners": names, "reason": outcome.reason.value}
    talk.say(Cue.WIN if winners else Cue.CHIME)
    talk.say(Line(f"ending.{outcome.reason}", players=all_of(names or [""]), count=len(names)))
    others = [player.name for player in talk.match.setup.humans if player not in winners]
    if winners and others:
        talk.say(Line("ending.well_played", players=all_of(others)))


def _can_undo(talk: Conversation) -> bool:
    return bool(talk.match.history)


def _undo(talk: Conversation) -> None:
    *rest, earlier = talk.match.history
    talk.match.history = tuple(rest)
    talk.change(talk.game.undo(talk.match, earlier), "undo")
    talk.say(Line("undone"))
    tell_score(talk)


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


def _is_playing(game: Game[Any, Any]) -> Callable[[Conversation], bool]:
    return lambda talk: talk.game is game


def state_for(games: Iterable[Game[Any, Any]]) -> State[Conversation]:
    games = tuple(games)
    onward: State[Conversation] = State(
        "next",
        rules=(
            Rule(Signal.AT_ONCE, when=_is_over, do=_announce_end, to=places.GAME_OVER),
            *(Rule(Signal.AT_ONCE, when=_is_playing(game), to=game.flow.name) for game in games),
        ),
    )
    return State(
        "game",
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
        ),
    )


def _is_at_question(talk: Conversation) -> bool:
    """A state that a later release has renamed is simply found again from the position."""
    node = talk.content.chart.nodes.get(talk.bookmark or "")
    return node is not None and node.state.ask is not None


def _recap(talk: Conversation) -> None:
    in_game = places.is_within(talk.bookmark or "", places.GAME)
    if in_game and talk.unfinished and talk.interrupted != f"{places.SETUP}.offer-game":
        talk.say(Line("carry_on"))
        tell_score(talk)


def _return_to_bookmark(talk: Conversation) -> None:
    talk.return_to(str(talk.bookmark))
    talk.ask_in_full()


CARRY_ON: State[Conversation] = State(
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
        State("question", enter=_return_to_bookmark),
    ),
)


def _ask_are_you_sure(talk: Conversation) -> Question:
    return yes_or_no(Line("are_you_sure"))


def keep_players(talk: Conversation, game: str | None) -> None:
    humans = [seating.player_called(talk, player.name) for player in talk.match.setup.humans]
    talk.plan = Plan(game, len(humans), humans)


def _note_what_for(talk: Conversation) -> None:
    game = resting.named_game(talk)
    talk.plan = Plan(game)
    if game and places.is_within(talk.interrupted, places.GAME):
        keep_players(talk, game)
    talk.plan.rematch = talk.intent == "play_again"
    if not places.is_within(talk.bookmark or "", places.GAME):
        reopen(talk)


def _wants_rematch(talk: Conversation) -> bool:
    return talk.plan.rematch


ARE_YOU_SURE: State[Conversation] = State(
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
