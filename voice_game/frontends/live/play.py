"""Live play, from the command to the first word.

The order is for speed. The sound card and the voice warm up while the games are imported and
loaded, so most imports here come late, and the model loads while the first words are spoken.
"""

import contextlib
import gc
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voice_game.core.events import Notice
from voice_game.core.request import Request
from voice_game.devices.portaudio import NoSoundDeviceError
from voice_game.frontends.signals import ending_quietly_on_signals
from voice_game.storage.fault_log import FAULT_LOG, keep_faults_in
from voice_game.storage.paths import state_dir

if TYPE_CHECKING:
    from voice_game.frontends.live.equipment import Equipment

_TIME_TO_PLUG_IN = 15.0  # Seconds.


def play_as_best_it_can() -> None:
    try:
        play_live(Request(), patience=0)
    except NoSoundDeviceError as error:
        typing = sys.stdin is not None and sys.stdin.isatty()
        instead = "Type your answers instead; Ctrl-D ends." if typing else "Here is the demo."
        print(f"voice-game: {error}\n{instead}", file=sys.stderr)
        if typing:
            from voice_game.frontends.terminal import play_typed

            play_typed(Request())
        else:
            from voice_game.settings.loading import load_settings
            from voice_game.simulation.demo import run_demo

            run_demo(load_settings())


def play_live(
    request: Request,
    *,
    as_json: bool = False,
    record: Path | None = None,
    service: bool = False,
    patience: float = _TIME_TO_PLUG_IN,
) -> None:
    """A service waits for a speaker for ever; anything else, for `patience` seconds."""
    with ending_quietly_on_signals(), contextlib.ExitStack() as stack:
        gc.disable()  # Starting makes many objects and next to no garbage.
        stack.callback(gc.enable)
        equipment, notices = _switch_on(stack, service=service)
        settings = equipment.settings

        from voice_game.app.assembly import open_dialogue
        from voice_game.app.logbook import Logbook
        from voice_game.app.loop import Loop
        from voice_game.app.plugins import load_content, warn_of_faults
        from voice_game.app.requests import settle
        from voice_game.app.settings_watch import SettingsWatch
        from voice_game.core.limits import Clock
        from voice_game.core.reports import Report
        from voice_game.dialogue.foresight import openings
        from voice_game.frontends.live.following import Follower
        from voice_game.frontends.live.opening import Tap, open_live_station
        from voice_game.frontends.transcript import printer
        from voice_game.storage.saves import open_saves

        content = load_content(settings)
        request = settle(replace(request, asleep=service), content, settings)
        warn_of_faults(content)
        if not service:
            _wait_for_devices(equipment, patience)
        elif problem := equipment.card.first_attempt():
            print(f"Waiting for sound: {problem}", file=sys.stderr)
        saves = stack.enter_context(open_saves(content))
        listeners: list[Callable[[Report], None]] = []
        tap: Tap | None = None
        if record:
            from voice_game.frontends.live.recorder import recording

            recorder = stack.enter_context(
                recording(record, content, settings, request, saves.snapshot)
            )
            tap = recorder.tap
            listeners.append(recorder.report)
            notices.append(Notice.RECORDING)
        station = stack.enter_context(
            open_live_station(content, equipment, tap=tap, unattended=service)
        )
        notices += station.notices
        logbook, watch = Logbook(state_dir()), SettingsWatch(settings, content, station.can_hear)
        dialogue = open_dialogue(
            content,
            settings,
            request,
            saves,
            can_hear=station.can_hear,
            notices=notices,
            clock=Clock(played_today=logbook.played_today),
        )
        station.openings = lambda: openings(dialogue, station.now())
        follower = Follower(watch, equipment, dialogue, unattended=service)
        stack.callback(follower.close)
        listeners.append(follower.report)
        if as_json or not service:  # What children say does not belong in the journal.
            listeners.append(printer(dialogue, as_json=as_json, echo=True))

        def report(event: Report) -> None:
            for listener in listeners:
                listener(event)

        gc.freeze()  # Walking through all of them would hold up an audio callback.
        gc.enable()
        station.recogniser.add_done_callback(lambda _: follower.catch_up())  # Hearing comes first.
        Loop(dialogue, station, saves, report, watch, logbook).run()


def _switch_on(stack: contextlib.ExitStack, *, service: bool) -> tuple["Equipment", list[Notice]]:
    from voice_game.frontends.live.equipment import switch_on
    from voice_game.settings.loading import load_settings

    if not service:
        return stack.enter_context(switch_on(load_settings())), []
    from voice_game.frontends.live.boot import settings_at_boot

    keep_faults_in(state_dir() / FAULT_LOG)
    settings, broken = settings_at_boot()
    return stack.enter_context(switch_on(settings)), [Notice.SETTINGS_BROKEN] if broken else []


def _wait_for_devices(equipment: "Equipment", patience: float) -> None:
    try:
        equipment.card.require_devices()
    except NoSoundDeviceError:
        if patience and sys.stderr.isatty():
            print(f"Waiting {patience:g} seconds for a speaker and a microphone.", file=sys.stderr)
        equipment.card.require_devices(patience)
