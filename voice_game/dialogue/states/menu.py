"""Asking which game."""

from voice_game.core.flow import MOST_OPTIONS, Option, Question, Rule, State
from voice_game.core.speech import Line, one_of
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.content import MenuEntry
from voice_game.dialogue.conversation import Conversation
from voice_game.dialogue.states.places import PLAN


def _playable(talk: Conversation) -> list[MenuEntry]:
    humans = len(talk.plan.humans)
    seats = humans + seating.computers_for(talk.request, humans)
    return [entry for entry in talk.content.menu.values() if entry.seats(seats)]


def game_fits(talk: Conversation) -> bool:
    return any(entry.name == talk.plan.game for entry in _playable(talk))


def game_is_chosen(talk: Conversation) -> bool:
    return talk.plan.game is not None


def explain_misfit(talk: Conversation) -> None:
    variant = talk.content.menu[str(talk.plan.game)].variant
    talk.say(Line("wrong_count", least=variant.min_players, most=variant.max_players))
    talk.plan.game = None


def note_game(talk: Conversation) -> None:
    talk.plan.game = str(talk.slots["game"])


def _title(talk: Conversation, entry: MenuEntry) -> Line:
    """Players who have played before need only a word."""
    short = Line(f"menu_short.{entry.name}")
    returning = all(player.name in talk.family.taught for player in talk.plan.humans)
    return short if returning and short.key in talk.content.lines else entry.title


def _pages(talk: Conversation) -> list[list[Line]]:
    """Every page but the last gives up one of its places to "more games"."""
    titles, pages = [_title(talk, entry) for entry in _playable(talk)], []
    while len(titles) > MOST_OPTIONS:
        pages.append([*titles[: MOST_OPTIONS - 1], Line("phrase.more_games")])
        titles = titles[MOST_OPTIONS - 1 :]
    return [*pages, titles]


def _ask_game(talk: Conversation) -> Question:
    pages, entries = _pages(talk), _playable(talk)
    page = pages[talk.plan.menu_page % len(pages)]
    return Question(
        prompt=(Line("ask.game", games=one_of(page)), Cue.SPEAK_NOW),
        choices=tuple(entry.title for entry in entries),
        options=tuple(Option(entry.title, "game", {"game": entry.name}) for entry in entries),
        hint=Line("hint.game", game=page[0]),
    )


def has_no_rival(talk: Conversation) -> bool:
    """So many are playing that only one game seats them, and there is nothing to ask."""
    return len(_playable(talk)) == 1


def take_the_only_game(talk: Conversation) -> None:
    (entry,) = _playable(talk)
    talk.plan.game = entry.name
    talk.say(Line("only_game", game=entry.title))


def _turn_page(talk: Conversation) -> None:
    talk.plan.menu_page += 1


STATE: State[Conversation] = State(
    "which-game",
    ask=_ask_game,
    rules=(
        Rule("game", do=note_game, to=PLAN),
        Rule("more_games", do=_turn_page),
    ),
)
