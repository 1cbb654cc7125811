"""Asking which game."""

from voice_game.core.speech import Line, one_of
from voice_game.core.statechart import MOST_OPTIONS, Option, Question, Rule, State
from voice_game.core.turn import Cue
from voice_game.dialogue import seating
from voice_game.dialogue.content import MenuEntry
from voice_game.dialogue.scene import FullScene
from voice_game.dialogue.states import helping, players
from voice_game.dialogue.states.places import PLAN


def _playable(scene: FullScene) -> list[MenuEntry]:
    humans, entries = len(scene.form.humans), scene.content.menu.values()
    return [each for each in entries if seating.can_seat(scene.computers, humans, each.variant)]


def game_fits(scene: FullScene) -> bool:
    return any(entry.name == scene.form.game for entry in _playable(scene))


def game_is_chosen(scene: FullScene) -> bool:
    return scene.form.game is not None


def explain_misfit(scene: FullScene) -> None:
    variant = scene.content.menu[str(scene.form.game)].variant
    scene.say(seating.wrong_count(variant.min_players, variant.max_players))
    scene.form.game = None


def note_game(scene: FullScene) -> None:
    scene.form.game = str(scene.slots["game"])


def _title(scene: FullScene, entry: MenuEntry) -> Line:
    """Players who have played before need only a word."""
    short = entry.line("menu_short")
    returning = all(scene.family.profile(player).taught for player in scene.form.humans)
    return short if returning and short.key in scene.content.lines else entry.title


def _pages(scene: FullScene) -> list[list[Line]]:
    """Every page but the last gives up one of its places to "more games"."""
    titles, pages = [_title(scene, entry) for entry in _playable(scene)], []
    while len(titles) > MOST_OPTIONS:
        pages.append([*titles[: MOST_OPTIONS - 1], Line("phrase.more_games")])
        titles = titles[MOST_OPTIONS - 1 :]
    return [*pages, titles]


def _option(scene: FullScene, title: Line) -> Option:
    names = (entry.name for entry in _playable(scene) if _title(scene, entry) == title)
    return next(
        (Option(title, "game", {"game": name}) for name in names), Option(title, "more_games")
    )


def _easiest(scene: FullScene) -> Option:
    return _option(scene, _title(scene, min(_playable(scene), key=lambda e: e.variant.from_age)))


def _recommend(scene: FullScene) -> None:
    scene.say(Line("recommend", game=_easiest(scene).label))


def _ask_game(scene: FullScene) -> Question:
    pages, entries = _pages(scene), _playable(scene)
    page = pages[scene.form.page % len(pages)]
    return Question(
        prompt=(Line("ask.game", games=one_of(page)), Cue.SPEAK_NOW),
        choices=tuple(entry.title for entry in entries),
        options=tuple(Option(entry.title, "game", {"game": entry.name}) for entry in entries),
        listed=tuple(_option(scene, title) for title in page),
        hint=Line("hint.game", game=page[0]),
    )


def has_no_rival(scene: FullScene) -> bool:
    """So many are playing that only one game seats them, and there is nothing to ask."""
    return len({entry.variant.name for entry in _playable(scene)}) == 1


def take_the_only_game(scene: FullScene) -> None:
    entry = _playable(scene)[0]
    scene.form.game = entry.name
    scene.say(Line("only_game", game=entry.title))


def _turn_page(scene: FullScene) -> None:
    scene.form.page += 1


STATE: State[FullScene] = State(
    "which-game",
    ask=_ask_game,
    rules=(
        Rule("game", do=note_game, to=PLAN),
        Rule("more_games", do=_turn_page),
        *(Rule(news, do=players.recount, to="player-count") for news in ("join", "leave")),
        Rule("you_choose", then=lambda scene: _easiest(scene).taken()),
        Rule("clue", do=_recommend, then=lambda scene: _easiest(scene).proposed()),
        Rule("help", helping.is_stuck, _recommend, then=lambda scene: _easiest(scene).proposed()),
    ),
)
