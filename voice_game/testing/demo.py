"""The demo: a synthetic player, heard by the real recogniser, plays each game to its end."""

import contextlib
from pathlib import Path

from voice_game.core.errors import UserError
from voice_game.devices.audio_files import Tape
from voice_game.runtime.requests import make_request
from voice_game.runtime.settings import Settings
from voice_game.runtime.settings_schema import QuietHours
from voice_game.testing.conversation.engine import Engine, Opening, StuckError
from voice_game.testing.conversation.players import Conversation
from voice_game.testing.conversation.rig import open_rig
from voice_game.testing.conversation.timeline import Moment

_PLAYER = "Mia"
_VOICE = "woman"  # From espeak-ng, which the speaker needs too, and unlike the speaker's own.
_SEED = 1


def run_demo(settings: Settings, output: Path | None = None) -> None:
    """Prints the transcript, and touches no save."""
    settings = settings.model_copy(update={"players": (), "quiet_hours": QuietHours()})
    seconds = 0.0
    with Tape(output) if output else contextlib.nullcontext() as tape:
        rig = open_rig(settings, as_in_play=True)

        def show(moment: Moment) -> None:
            print(Moment(seconds + moment.seconds, moment.source, moment.text), flush=True)

        for game in (game.variants[0].name for game in rig.content.games):
            print(f"{game.title()}: {_PLAYER}, a synthetic voice, plays against a computer.\n")
            request = make_request(rig.content, settings, game=game, names=[_PLAYER], seed=_SEED)
            engine = Engine(rig, Opening(request), show, tape)
            try:
                winners = Conversation(engine, _VOICE).autoplay().winners
            except StuckError as error:
                raise UserError(f"the demo stopped: {error}. Run `voice-game doctor`.") from None
            print(f"\n{game.title()} was won by {' and '.join(winners or ['nobody'])}.\n")
            seconds += engine.seconds
    if output:
        print(f"The audio is in {output}.")
