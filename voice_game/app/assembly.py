"""Makes a dialogue from the settings."""

import datetime
from collections.abc import Callable, Iterable

from voice_game.app.requests import household_of, settle
from voice_game.core.events import Notice
from voice_game.core.request import Request
from voice_game.core.turn import EVERYTHING, Capabilities, Timing
from voice_game.dialogue.content import Content
from voice_game.dialogue.dialogue import Dialogue
from voice_game.dialogue.scene import Dial, Surroundings
from voice_game.settings.schema import Settings
from voice_game.storage.saves import Saves

_SLOWEST, _FASTEST, _SPEED_STEP = 0.5, 2.0, 1.15
_VOLUME_STEP = 1.4  # 3 dB.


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
        few_sounds=settings.sounds.amount == "few",
        keeps_learning=settings.keep_learning,
    )
    return Dialogue(content, surroundings, settle(request, content, settings), saves.snapshot)
