"""Asking who is playing: how many, their names and their ages."""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.flow import MOST_OPTIONS, Option, Question, Rule, State, yes_or_no
from voice_game.core.players import MAX_PLAYERS, Level, Player
from voice_game.core.speech import Line, all_of, one_of
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states.places import PLAN

_AGES_OFFERED = range(3, 11)


def _possible_counts(talk: Conversation) -> list[int]:
    menu = talk.content.menu
    entries = [menu[talk.request.game]] if talk.request.game in menu else list(menu.values())
    return [
        count
        for count in range(1, MAX_PLAYERS + 1)
        if any(e.seats(count + seating.computers_for(talk.request, count)) for e in entries)
    ]


def _undoable(answer: Callable[[Conversation], None]) -> Callable[[Conversation], None]:
    def note(talk: Conversation) -> None:
        plan = talk.plan
        talk.plan = replace(plan, absent=set(plan.absent), earlier=(plan, talk.family))
        answer(talk)

    return note


def can_undo_answer(talk: Conversation) -> bool:
    return talk.plan.earlier is not None


def undo_answer(talk: Conversation) -> None:
    if talk.plan.earlier:
        talk.plan, family = talk.plan.earlier
        talk.family = replace(talk.family, levels=family.levels)
        talk.say(Line("undone"))


def has_usual_players(talk: Conversation) -> bool:
    undecided = talk.plan.count is None
    return undecided and len(seating.usual_players(talk)) in _possible_counts(talk)


def seat_usual_players(talk: Conversation) -> None:
    talk.plan.humans = list(seating.usual_players(talk))
    talk.plan.count = len(talk.plan.humans)


def _ask_same_players(talk: Conversation) -> Question:
    names = tuple(player.name for player in seating.usual_players(talk))
    key = "ask.same_players" if names == talk.family.last_players else "ask.these_players"
    return yes_or_no(Line(key, players=all_of(names), count=len(names)))


def _ask_count(talk: Conversation) -> Question:
    counts = _possible_counts(talk)
    return Question(
        prompt=(Line("ask.count"), Cue.SPEAK_NOW),
        choices=tuple(counts),
        options=tuple(Option(count, "number", {"number": count}) for count in counts),
        hint=Line("hint.count", number=counts[0]),
    )


def _count_fits(talk: Conversation) -> bool:
    return talk.slots["number"] in _possible_counts(talk)


def _note_count(talk: Conversation) -> None:
    talk.plan.count, talk.plan.humans = int(talk.slots["number"]), []
    talk.say(Line("said_back", words=talk.plan.count))


def _explain_count(talk: Conversation) -> None:
    counts = _possible_counts(talk)
    talk.say(Line("wrong_count", least=counts[0], most=counts[-1]))


def _free_players(talk: Conversation) -> list[Player]:
    taken = {player.name for player in talk.plan.humans} | talk.plan.absent
    return [player for player in seating.known_players(talk) if player.name not in taken]


def _unhearable(talk: Conversation) -> list[Player]:
    return [p for p in _free_players(talk) if p not in seating.NICKNAMES and not talk.can_hear(p)]


def needs_name(talk: Conversation) -> bool:
    return len(talk.plan.humans) < (talk.plan.count or 0)


def must_guess_name(talk: Conversation) -> bool:
    return needs_name(talk) and bool(_unhearable(talk))


def _ask_name(talk: Conversation) -> Question:
    names = [player.name for player in _free_players(talk)]
    who = "next" if talk.plan.humans else "alone" if talk.plan.count == 1 else "first"
    return Question(
        prompt=(Line(f"ask.name.{who}", names=one_of(names[:MOST_OPTIONS])), Cue.SPEAK_NOW),
        choices=tuple(names),
        options=tuple(Option(name, "name", {"player": name}) for name in names[:MOST_OPTIONS]),
        hint=Line("hint.name", player=names[0]),
    )


def _name_is_free(talk: Conversation) -> bool:
    return all(player.name != talk.slots["player"] for player in talk.plan.humans)


def _seat(talk: Conversation, player: Player) -> None:
    """The sound is settled now, so that the one she is shown is the one she keeps."""
    if player.sound in (other.sound for other in talk.plan.humans):
        player = replace(player, sound=None)
    talk.plan.humans = seating.with_sounds([*talk.plan.humans, player])
    if player.name not in talk.request.household_names:  # Perhaps a new child, by an old nickname.
        levels = {name: kept for name, kept in talk.family.levels.items() if name != player.name}
        talk.family = replace(talk.family, levels=levels)
    greeting = Line("welcome" if talk.words_only else "your_sound", player=player.name)
    talk.say(talk.plan.humans[-1].sound or Cue.HEARD, greeting)


def _seat_named(talk: Conversation) -> None:
    _seat(talk, seating.player_called(talk, str(talk.slots["player"])))


def _ask_is_playing(talk: Conversation) -> Question:
    return yes_or_no(Line("ask.is_playing", player=_unhearable(talk)[0].name))


def _seat_guessed(talk: Conversation) -> None:
    _seat(talk, _unhearable(talk)[0])


def _rule_out_guessed(talk: Conversation) -> None:
    talk.plan.absent.add(_unhearable(talk)[0].name)


def _ageless(talk: Conversation) -> list[Player]:
    """Those whose level nothing has settled: no flag, no setting and no earlier answer."""
    request = talk.request
    if request.level or request.players:
        return []
    unsettled = {*request.ageless, *({p.name for p in seating.NICKNAMES} - request.household_names)}
    return [p for p in talk.plan.humans if p.name in unsettled - talk.family.levels.keys()]


def needs_age(talk: Conversation) -> bool:
    return bool(_ageless(talk))


def _ask_age(talk: Conversation) -> Question:
    player = _ageless(talk)[0]
    key = "ask.age" if talk.plan.count == 1 else "ask.age_of"
    return Question(
        prompt=(Line(key, player=player.name), Cue.SPEAK_NOW),
        choices=tuple(_AGES_OFFERED),
        options=tuple(Option(age, "age", {"age": age}) for age in _AGES_OFFERED),
        hint=Line("hint.age"),
        player=player,
    )


def _note_age(talk: Conversation) -> None:
    age = int(talk.slots["age"])
    seating.remember_level(talk, _ageless(talk)[0].name, Level.for_age(age))
    talk.say(Line("said_back", words=age))


def _seat_usual_for_game(talk: Conversation) -> None:
    seat_usual_players(talk)
    talk.plan.game = str(talk.slots["game"])


STATES: tuple[State[Conversation], ...] = (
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
