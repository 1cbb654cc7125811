"""The parts that are slow to load, shared by every conversation in a process."""

import functools
import warnings
from dataclasses import dataclass
from pathlib import Path

from voice_game.app.plugins import check_vocabulary, load_content
from voice_game.app.voice import open_renderer, open_voice
from voice_game.dialogue.content import Content
from voice_game.hearing.recognisers import Recogniser, open_recogniser
from voice_game.models.choice import HOW_TO_GET_VOSK, STAND_IN, find_vosk_model, local_vosk_model
from voice_game.settings.schema import Settings, VoiceSettings
from voice_game.speaking.renderer import Renderer


@dataclass(frozen=True)
class Parts:
    settings: Settings
    content: Content
    recogniser: Recogniser
    renderer: Renderer


def open_parts(settings: Settings, *, as_in_play: bool = False) -> Parts:
    """Play fetches a missing model and falls back on a spare voice. A test does neither."""
    content = shared_content(settings)
    recogniser = _recogniser(local_vosk_model(settings) or _model_or_stand_in(as_in_play))
    check_vocabulary(content, recogniser.knows)
    renderer = open_renderer(settings) if as_in_play else shared_renderer(settings.voice)
    return Parts(settings, content, recogniser, renderer)


def shared_content(settings: Settings) -> Content:
    try:
        edited = settings.set.stat().st_mtime_ns if settings.set else None
    except OSError:
        edited = None  # Loading it will say what is wrong.
    return (
        _content(settings.set, edited) if settings.sounds.folder is None else load_content(settings)
    )


def warn_of_stand_in(settings: Settings) -> None:
    """For pytest, which hides what a passing test prints."""
    if local_vosk_model(settings) is None:
        warnings.warn(f"{STAND_IN} {HOW_TO_GET_VOSK}", stacklevel=2)


@functools.lru_cache(4)
def _content(own_set: Path | None, edited: int | None) -> Content:
    return load_content(Settings(set=own_set))


@functools.cache
def _model_or_stand_in(download: bool) -> Path | None:
    """Cached, so that the stand-in is explained once."""
    return find_vosk_model(Settings(), download=download)


@functools.lru_cache(1)
def _recogniser(model: Path | None) -> Recogniser:
    return open_recogniser(model)


@functools.lru_cache(2)
def shared_renderer(voice: VoiceSettings) -> Renderer:
    return Renderer(open_voice(Settings(voice=voice)), voice.cache_mb)
