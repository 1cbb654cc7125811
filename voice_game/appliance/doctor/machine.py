"""The checks that need no sound."""

import shutil
import tempfile
import time

from voice_game.app.text import intent_filter_at
from voice_game.appliance.doctor.findings import Finding
from voice_game.appliance.service import service_status
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE
from voice_game.devices.gpio import gpio_button
from voice_game.dialogue.content import Content
from voice_game.hearing.decision import Judge
from voice_game.hearing.effort import TIMINGS_KEPT, Effort, TimedConfidence
from voice_game.hearing.listener import Listener, hear_recording
from voice_game.hearing.opinions import Opinions
from voice_game.hearing.recognisers import Recogniser
from voice_game.settings.schema import Settings
from voice_game.speaking.voices import Voice
from voice_game.storage.fault_log import FAULT_LOG, last_faults
from voice_game.storage.paths import state_dir

_LEAST_FREE_MB = 50
_FAULTS_SHOWN = 5
_SLOWEST = 0.7  # Seconds of work for a second of speech. Echo and the voice need the rest.
_SPEED_PHRASES = ("Found it, tiger!", "What is the score?", "Can you say that again?")
_LEFT_OUT = {
    Effort.FULL: "",
    Effort.SPARING: " To answer in time, play leaves out its slower hearing for likely commands.",
    Effort.LEAST: " To answer in time, play leaves out its slower hearing, and so understands "
    "only the phrases that it teaches.",
}


def check_disk() -> Finding:
    folder = state_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
        free = shutil.disk_usage(folder).free // 10**6
    except OSError as error:
        return Finding(
            "disk",
            f"Games cannot be saved in {folder} ({error.strerror}).",
            "Free some space, and check that the folder is yours and the card is not read-only.",
        )
    fix = None if free >= _LEAST_FREE_MB else "Free some space, or use a larger card."
    summary = f"Games are saved in {folder}, with {free:,} megabytes free."
    return Finding("disk", summary, fix, {"free_mb": free})


def check_speed(
    content: Content, settings: Settings, recogniser: Recogniser, voice: Voice
) -> Finding:
    """The load is in processor time, so that whatever else is running does not count."""
    confidence = TimedConfidence()
    judge = Judge(Opinions(content.grammar, recogniser), confidence)
    listener = Listener(content.grammar, recogniser, judge)
    in_a_game = intent_filter_at(content, settings, next(iter(content.menu)))
    clips = [resample(voice.render(phrase), SPEAKER_RATE) for phrase in _SPEED_PHRASES]
    hear_recording(listener, in_a_game, clips[0])  # The first also builds the grammar.
    started = time.thread_time()
    for clip in clips:
        hear_recording(listener, in_a_game, clip)
    load = (time.thread_time() - started) / (sum(map(len, clips)) / RATE)
    asleep, waking = intent_filter_at(content, settings, "asleep"), voice.render("Let's play!")
    for _ in range(TIMINGS_KEPT):  # To wake, it asks every opinion.
        hear_recording(listener, asleep, resample(waking, SPEAKER_RATE))
    effort = confidence.effort
    is_slow = load > _SLOWEST or effort is Effort.LEAST
    return Finding(
        "speed",
        f"This machine takes {load:.2f} seconds to recognise a second of speech."
        + _LEFT_OUT[effort],
        "Check the power supply and cooling, or use a faster Pi." if is_slow else None,
        {"real_time_factor": round(load, 3), "effort": effort.value},
        warning=is_slow and load <= _SLOWEST,
    )


def check_button(pin: int | None, *, service_running: bool) -> Finding:
    if pin is None:
        return Finding("button", "No button is set. Any key does its job.")
    if service_running:
        return Finding("button", f"GPIO {pin} was not tried, because the service holds it.")
    with gpio_button(pin, lambda: None):
        return Finding("button", f"GPIO {pin} can be read.")


def check_service() -> Finding:
    status = service_status()
    details = {"installed": status.installed, "running": status.running}
    return Finding("service", status.summary, status.fix, details)


def check_faults() -> Finding:
    """They are past, so they are shown and not judged."""
    path = state_dir() / FAULT_LOG
    lines = tuple(last_faults(path, _FAULTS_SHOWN))
    summary = f"The service's last faults are in {path}." if lines else "No faults are on record."
    return Finding("faults", summary, details={"lines": lines}, notes=lines)
