"""Puts the parts of a conversation together from the settings."""

import datetime
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from voice_game.app.requests import household_of, settle
from voice_game.core.events import Notice
from voice_game.core.game import Game
from voice_game.core.request import Request
from voice_game.core.turn import EVERYTHING, Capabilities, Timing
from voice_game.dialogue.chart import Chart
from voice_game.dialogue.content import Content
from voice_game.dialogue.dialogue import Dialogue
from voice_game.dialogue.scene import Dial, Surroundings
from voice_game.dialogue.states import all_states
from voice_game.games import installed_games
from voice_game.language.grammar import Grammar
from voice_game.language.lines import Lines
from voice_game.settings.schema import Settings
from voice_game.settings.sets import command_objection, load_pieces
from voice_game.storage.paths import shipped
from voice_game.storage.saves import Saves

_SLOWEST, _FASTEST, _SPEED_STEP = 0.5, 2.0, 1.15
_VOLUME_STEP = 1.4  # 3 dB.


def load_content(
    settings: Settings,
    games: Iterable[Game[Any, Any]] | None = None,
    extra_grammars: Iterable[Path] = (),
) -> Content:
    games = installed_games() if games is None else tuple(games)
    folders = [Path(inspect.getfile(type(game))).parent for game in games]
    grammar = Grammar([*sorted(shipped("grammars").glob("*.yaml")), *extra_grammars])
    lines = Lines(folder / "lines.yaml" for folder in (shipped("dialogue"), *folders))
    sets = [path for folder in folders if (path := folder / "pieces.yaml").exists()]
    objection = command_objection(grammar, [word for game in games for word in game.own_words])
    pieces = load_pieces(sets, settings.set, objection)
    return Content(games, grammar, lines, pieces, Chart(all_states(games)))


def open_dialogue(
    content: Content,
    settings: Settings,
    request: Request,
    saves: Saves,
    *,
    can_hear: Callable[[str], bool] = lambda _: True,
    can: Capabilities = EVERYTHING,
    notices: Iterable[Notice] = (),
    time_of_day: Callable[[], datetime.time] = lambda: datetime.datetime.now().time(),
) -> Dialogue:
    volume = settings.volume
    surroundings = Surroundings(
        household=household_of(settings),
        timing=Timing(**settings.timing.model_dump()),
        speed=Dial(settings.voice.speed, _SLOWEST, _FASTEST, _SPEED_STEP),
        volume=Dial(volume.start, volume.floor, volume.ceiling, _VOLUME_STEP),
        can_hear=can_hear,
        may_wake=lambda: not settings.quiet_hours.covers(time_of_day()),
        can=can,
        notices=(*notices, *saves.notices),
    )
    return Dialogue(content, surroundings, settle(request, content, settings), saves.snapshot)
