"""Runs every check. One that fails does not stop those that can do without it."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from voice_game.app.plugins import load_content, vocabulary_faults, with_own_things
from voice_game.app.voice import open_voice
from voice_game.appliance.doctor import devices, machine, names, sound
from voice_game.appliance.doctor.findings import Finding
from voice_game.appliance.doctor.intercom import Intercom, borrow_intercom, open_intercom
from voice_game.appliance.network import page_addresses, require_page_extra
from voice_game.audio.samples import SPEAKER_RATE, Samples, silence
from voice_game.core.errors import UserError
from voice_game.core.turn import Delivery, Say
from voice_game.devices.sound_card import SoundCard
from voice_game.dialogue.content import Content
from voice_game.hearing.recognisers import Recogniser, open_recogniser
from voice_game.models.choice import HOW_TO_GET_VOSK, find_piper_voice, local_vosk_model
from voice_game.settings.loading import (
    default_settings,
    load_settings,
    own_settings_file,
    settings_doubts,
)
from voice_game.settings.schema import Settings
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.sounds.installed import missing_packages
from voice_game.speaking.voices import Voice, espeak_voice

_RING_OUT = 0.3  # Seconds, so that closing the speaker does not clip the last word.


@dataclass(frozen=True)
class Running:
    """The parts of a speaker that is running. A second set would double its memory."""

    content: Content
    recogniser: Recogniser
    voice: Voice
    card: SoundCard


def examine(show: Callable[[Finding], None]) -> list[Finding]:
    """Give `show` each finding as it comes, and at the end say the problems aloud."""
    return _Examination(show, None).run(test_phrase=True, verdict=True)


def examine_from_afar(running: Running | None, *, test_phrase: bool) -> list[Finding]:
    """For a grown-up who may not be beside it, when a child may be."""
    return _Examination(lambda _: None, running).run(test_phrase=test_phrase, verdict=False)


class _Examination:
    def __init__(self, show: Callable[[Finding], None], running: Running | None) -> None:
        self._show = show
        self._running = running
        self._findings: list[Finding] = []
        self._settings = default_settings()
        self._recogniser: Recogniser | None = None
        self._renderer: Renderer | None = None

    def run(self, *, test_phrase: bool, verdict: bool) -> list[Finding]:
        self._check_settings()
        self._check_games()
        self._check_sounds()
        self._check_model()
        self._check_voice()
        self._check_names()
        self._check_speed()
        self._check_page()
        self._note(machine.check_disk())
        service = self._note(machine.check_service())
        self._note(machine.check_faults())
        running = bool(service.details["running"] or self._running)
        with self._checking("button"):
            self._note(machine.check_button(self._settings.button.pin, service_running=running))
        with self._intercom(to_play=test_phrase) as intercom:
            is_rival = running and not self._running
            opened = self._note(devices.check_devices(intercom.card, service_running=is_rival))
            for finding in devices.check_choice(intercom.card, self._settings.audio):
                self._note(finding)
            if opened.ok and self._renderer and test_phrase:
                with self._checking("hearing"):
                    for finding in sound.check_sound(intercom, self._speak, self._recogniser):
                        self._note(finding)
            if verdict:
                self._say_verdict(intercom)
        return self._findings

    def _intercom(self, *, to_play: bool) -> contextlib.AbstractContextManager[Intercom]:
        if self._running:
            return borrow_intercom(self._running.card, to_play=to_play)
        return open_intercom(self._settings)

    def _content_for(self, settings: Settings, *, thorough: bool) -> Content:
        if self._running:
            return with_own_things(self._running.content, settings)
        return load_content(settings, thorough=thorough)

    def _check_settings(self) -> None:
        with self._checking("settings"):
            settings = load_settings(warn=False)
            self._content = self._content_for(settings, thorough=True)
            self._settings = settings
            own = own_settings_file()
            in_order = Finding("settings", f"{own} is in order." if own else "They are in order.")
            doubts = [Finding.from_error("settings", doubt) for doubt in settings_doubts()]
            for finding in doubts or [in_order]:
                self._note(finding)
            return
        self._content = self._content_for(self._settings, thorough=False)

    def _check_games(self) -> None:
        for fault in self._content.faults.values():
            self._note(Finding.from_error("games", fault))
        if not self._content.faults:
            self._note(Finding("games", f"These are in order: {', '.join(self._content.games)}."))

    def _check_sounds(self) -> None:
        """Play goes on without any of these, so they are only warnings."""
        for fault in self._content.sound_faults:
            self._note(replace(Finding.from_error("sounds", fault), warning=True))
        if packages := missing_packages():
            summary = "Some recordings are not installed, so those sounds are synthesised."
            self._note(Finding("sounds", f"{summary} They are in {' and '.join(packages)}."))
        elif not self._content.sound_faults:
            own = len(self._content.own_sounds)
            self._note(Finding("sounds", f"The recordings are installed, with {own} of your own."))

    def _check_model(self) -> None:
        with self._checking("model"):
            model = local_vosk_model(self._settings)
            self._recogniser = self._running.recogniser if self._running else open_recogniser(model)
            faults = vocabulary_faults(self._content, self._recogniser.knows)
            for fault in faults:
                self._note(Finding.from_error("games", fault))
            if model and self._recogniser.stand_in:
                summary = "It started without its Vosk model, and the stand-in hears badly."
                self._note(Finding("model", summary, "Switch it off and on again."))
            elif model:
                self._note(
                    Finding(
                        "model",
                        f"The Vosk model in {model} knows every {'other ' * bool(faults)}word.",
                    )
                )
            else:
                summary = "There is no Vosk model, and its stand-in hears children badly."
                self._note(Finding("model", summary, HOW_TO_GET_VOSK))

    def _check_voice(self) -> None:
        with self._checking("voice"):
            self._renderer = Renderer(self._voice())
            self._note(Finding("voice", f"The voice {self._renderer.voice.name} speaks."))
            return
        with contextlib.suppress(UserError):
            self._renderer = Renderer(espeak_voice())

    def _voice(self) -> Voice:
        chosen = self._settings.voice
        if self._running and chosen.engine == "piper":
            is_in_use = find_piper_voice(chosen.name).stem == self._running.voice.name
            return self._running.voice if is_in_use else open_voice(self._settings)
        return open_voice(self._settings)

    def _check_page(self) -> None:
        if (page := self._settings.parents_page).enabled:
            with self._checking("page"):
                require_page_extra()
                addresses = " or ".join(page_addresses(page.port))
                self._note(Finding("page", f"While the speaker runs, its page is at {addresses}."))

    def _check_names(self) -> None:
        if self._renderer:
            with self._checking("names"):
                for finding in names.check_names(self._settings.children, self._renderer.voice):
                    self._note(finding)

    def _check_speed(self) -> None:
        """Not beside a game, which it would slow."""
        if self._recogniser and self._renderer and not self._running:
            voice = self._renderer.voice
            self._note(machine.check_speed(self._content, self._settings, self._recogniser, voice))

    def _say_verdict(self, intercom: Intercom) -> None:
        if not (self._renderer and intercom.card.speaker):
            return
        problems = [finding.spoken for finding in self._findings if not finding.ok]
        warnings = [finding.spoken for finding in self._findings if finding.warning]
        all_clear = "All else is well." if warnings else "All is well."
        verdict = " ".join([*warnings, *(problems or [all_clear])])
        with contextlib.suppress(UserError):  # Every word of it is in print already.
            intercom.exchange(self._speak(verdict, self._settings.voice.speed))
            intercom.exchange(silence(_RING_OUT, SPEAKER_RATE))

    def _speak(self, text: str, speed: float = 1.0) -> Samples:
        assert self._renderer
        delivery = Delivery(speed, self._settings.volume.start)
        return np.concatenate(list(self._renderer.chunks(Say(text), delivery)))

    def _note(self, finding: Finding) -> Finding:
        self._findings.append(finding)
        self._show(finding)
        return finding

    @contextlib.contextmanager
    def _checking(self, check: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._note(Finding.from_error(check, error))
