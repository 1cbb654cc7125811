"""Opens the live station: the sound card, the recogniser, the voice and the buttons."""

import contextlib
import logging
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from voice_game.core.errors import UserError
from voice_game.core.events import Button, Event, Notice
from voice_game.devices.buttons import Presses, any_key, gpio_button
from voice_game.devices.sound_card import SoundCard
from voice_game.devices.watchdog import Watchdog
from voice_game.hearing.listener import Listener
from voice_game.hearing.recognisers import open_recogniser
from voice_game.hearing.vocabulary import check_vocabulary
from voice_game.runtime.duplex import Ear
from voice_game.runtime.live.station import LiveStation
from voice_game.runtime.live.tap import Clips, TappedListener
from voice_game.runtime.live.voice import VoiceThread
from voice_game.runtime.models.choice import find_vosk_model, local_vosk_model
from voice_game.runtime.settings import Settings
from voice_game.runtime.speech import open_renderer
from voice_game.speaking.levels import Samples

if TYPE_CHECKING:
    from voice_game.runtime.assembly import Content

Tap = Callable[[Event, Samples | None], None]
_Result = TypeVar("_Result")

_log = logging.getLogger(__name__)


@contextlib.contextmanager
def open_live_station(
    content: "Content", settings: Settings, *, tap: Tap | None = None, wait_for_device: bool = False
) -> Iterator[LiveStation]:
    """Raises NoSoundDeviceError, unless it is to wait for a device as a service does.

    `tap` sees each event, with the audio of the utterance that caused it.
    """
    station = LiveStation(barge_in=settings.audio.barge_in)
    watchdog = Watchdog()
    with contextlib.ExitStack() as stack:
        card = _start_card(station, settings, watchdog)
        stack.callback(card.close)
        model = local_vosk_model(settings)
        if model is None:  # With nothing to play on, a download would be for nothing.
            if not wait_for_device:
                card.require_devices()
            model = find_vosk_model(settings, download=not wait_for_device)
        loading = _in_background(lambda: open_recogniser(model))
        voice = VoiceThread(open_renderer(settings), station.fail)
        stack.callback(voice.close)
        recogniser = loading.result()
        if not wait_for_device:
            card.require_devices()
        check_vocabulary(content.grammar, content.pieces, recogniser)
        station.can_hear = recogniser.knows
        station.notices = (Notice.STAND_IN_RECOGNISER,) if recogniser.stand_in else ()

        clips = Clips()
        if tap:
            station.on_event = lambda event: tap(event, clips.of(event))

        def new_listener() -> Ear:
            listener = Listener(content.grammar, recogniser)
            return TappedListener(listener, clips) if tap else listener

        station.ear.start(new_listener, voice, deaf=lambda: card.deaf)
        stack.callback(station.ear.close)
        stack.enter_context(_closing_on_signals(station))
        stack.enter_context(_buttons(station, settings.button.pin, forgiving=wait_for_device))
        stack.callback(watchdog.stopping)
        yield station


def _start_card(station: LiveStation, settings: Settings, watchdog: Watchdog) -> SoundCard:
    def heartbeat() -> None:
        if station.well:
            watchdog.beat()

    audio = settings.audio
    card = SoundCard(
        station.ear,
        station.post,
        heartbeat,
        microphone=audio.microphone,
        speaker=audio.speaker,
        lead_in=audio.lead_in,
    )
    card.start()
    return card


def _in_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's thread, this one does not hold up the program's exit."""
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="loading", daemon=True).start()
    return future


@contextlib.contextmanager
def _closing_on_signals(station: LiveStation) -> Iterator[None]:
    """A signal becomes an event, so that it never cuts a move or a save in half."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                before = signal.signal(number, lambda *_: station.close())
                stack.callback(signal.signal, number, before)
        yield


@contextlib.contextmanager
def _buttons(station: LiveStation, pin: int | None, *, forgiving: bool) -> Iterator[None]:
    presses = Presses(lambda: station.post(Button()))
    with contextlib.ExitStack() as stack:
        if pin is not None:
            try:
                stack.enter_context(gpio_button(pin, presses.contact))
            except UserError as error:
                if not forgiving:
                    raise
                _log.warning("Playing without the button: %s", error)
        stack.enter_context(any_key(presses.contact))
        yield
