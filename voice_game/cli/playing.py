"""Opens a station for `play`, and holds the conversation on it."""

import contextlib
import functools
import signal
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voice_game.cli.transcript import Transcript, print_json
from voice_game.core.events import Notice
from voice_game.core.players import Level
from voice_game.core.request import Request
from voice_game.devices.errors import NoSoundDeviceError
from voice_game.devices.keyboard import KeyboardStation
from voice_game.dialogue.conversation import Report
from voice_game.dialogue.dialogue import Dialogue
from voice_game.language.typed import hear_text
from voice_game.runtime.assembly import Content, load_content, open_dialogue
from voice_game.runtime.loop import Loop
from voice_game.runtime.player_names import parse_player_names
from voice_game.runtime.requests import make_request
from voice_game.runtime.saves import open_saves
from voice_game.runtime.settings import Settings, load_settings, load_settings_at_boot

if TYPE_CHECKING:
    from voice_game.runtime.live import Tap

from voice_game.core.errors import UserError


@dataclass(frozen=True)
class Wish:
    """The flags that describe a game."""

    game: str | None = None
    players: str | None = None
    computers: int | None = None
    level: Level | None = None
    all_dominoes: bool = False
    options: tuple[str, ...] = ()
    seed: int | None = None
    resume: bool = False

    def request(self, content: Content, settings: Settings, *, asleep: bool = False) -> Request:
        return make_request(
            content,
            settings,
            game=self.game,
            names=() if self.players is None else parse_player_names(self.players),
            computers=self.computers,
            level=self.level,
            all_dominoes=self.all_dominoes,
            options=self.options,
            seed=self.seed,
            resume=self.resume,
            asleep=asleep,
        )


def play_as_best_it_can() -> None:
    try:
        play_live(Wish())
    except NoSoundDeviceError as error:
        typing = sys.stdin is not None and sys.stdin.isatty()
        instead = "Type your answers instead; Ctrl-D ends." if typing else "Here is the demo."
        print(f"voice-game: {error} {instead}", file=sys.stderr)
        if typing:
            play_typed(Wish())
        else:
            from voice_game.testing.demo import run_demo

            run_demo(load_settings())


def play_typed(wish: Wish, *, as_json: bool = False, record: Path | None = None) -> None:
    if record:
        raise UserError("--record keeps audio, and --text has none. Leave one of them out.")
    settings = load_settings()
    content = load_content(settings)
    request = wish.request(content, settings)
    station = KeyboardStation(0, functools.partial(hear_text, content.grammar))
    with open_saves(content) as saves, _ending_quietly_on_signals():
        dialogue = open_dialogue(content, settings, request, saves)
        echo = not (sys.stdin and sys.stdin.isatty())
        loop = Loop(dialogue, station, saves, _printer(dialogue, as_json=as_json, echo=echo))
        loop.run()


def play_live(
    wish: Wish, *, as_json: bool = False, record: Path | None = None, service: bool = False
) -> None:
    from voice_game.runtime.live import open_live_station

    settings, broken = load_settings_at_boot(load_content) if service else (load_settings(), False)
    content = load_content(settings)
    request = wish.request(content, settings, asleep=service)
    notices = [Notice.SETTINGS_BROKEN] if broken else []
    listeners: list[Callable[[Report], None]] = []
    tap: Tap | None = None
    with contextlib.ExitStack() as stack:
        saves = stack.enter_context(open_saves(content))
        if record:
            from voice_game.testing.recorder import recording

            recorder = stack.enter_context(
                recording(record, content, settings, request, saves.snapshot)
            )
            tap = recorder.tap
            listeners.append(recorder.report)
            notices.append(Notice.RECORDING)
        station = stack.enter_context(
            open_live_station(content, settings, tap=tap, wait_for_device=service)
        )
        notices += station.notices
        dialogue = open_dialogue(
            content, settings, request, saves, can_hear=station.can_hear, notices=notices
        )
        if as_json or not service:  # What children say does not belong in the journal.
            listeners.append(_printer(dialogue, as_json=as_json, echo=True))

        def report(event: Report) -> None:
            for listener in listeners:
                listener(event)

        Loop(dialogue, station, saves, report).run()


def _printer(dialogue: Dialogue, *, as_json: bool, echo: bool) -> Callable[[Report], None]:
    return print_json if as_json else Transcript(dialogue.sketch, echo=echo)


@contextlib.contextmanager
def _ending_quietly_on_signals() -> Iterator[None]:
    """Every move is saved already, and a save that is cut short leaves the one before."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield
