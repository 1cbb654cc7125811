"""How clear, how quick and how large each voice is.

Every piece's name is rendered alone, as play would render it, and given to Vosk with a plain
grammar: once of the names of its own kind, which is the choice that a listener has in a game, and
once of all the names. A recogniser is no child, so this finds blurred names and proves no more.

The wait is from asking for a sentence to having its sound, for sentences rendered ahead, beside
the same sentences rendered on demand.

Memory is the peak of the unmodified `play` on a virtual sound card, with its helper processes, once
it has read a card and the score of six players, its longest sentence. The whole limit of the speech
cache is added, since a long session fills it. The default voice is the baseline.

Piper is measured when it and its voice are installed: `./run models download piper`.
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import vosk

from voice_game.app.plugins import load_content
from voice_game.app.voice import open_voice
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.benchmarks.rigs.usage import helpers_megabytes, usage_of
from voice_game.core.errors import UserError
from voice_game.core.turn import Delivery, Say
from voice_game.hearing.recognisers import UNKNOWN, to_pcm
from voice_game.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.settings.loading import load_settings
from voice_game.settings.schema import Settings, VoiceSettings
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.voices import Voice, espeak_voice

_MARGIN = RATE // 4
_ROOM_HISS = 2e-4  # Vosk was not trained on digital silence.


def run(quick: bool) -> list[Figure]:
    model = local_vosk_model(load_settings())
    if model is None:
        raise UserError("no Vosk model is installed.", HOW_TO_GET_VOSK)
    figures = _measure("espeak-ng", espeak_voice(), model, quick)
    try:
        piper = open_voice(Settings(voice=VoiceSettings(engine="piper")))
    except UserError:
        return figures
    natural, default = (_megabytes_in_play(engine, model) for engine in ("piper", "espeak"))
    memory = Figure("Piper: resident in play", natural, "MB", at_most=500, baseline=default)
    return [*figures, *_measure("Piper", piper, model, quick), memory]


def misheard_names(voice: Voice, model: Path, *, among_kind: bool) -> dict[str, str]:
    """Each name that was not recognised, with what it was taken for."""
    vosk.SetLogLevel(-1)
    listener, renderer = vosk.Model(str(model)), Renderer(voice)
    kinds = _names_by_kind()
    groups = kinds if among_kind else [[name for kind in kinds for name in kind]]
    heard = {name: _hear(name, group, renderer, listener) for group in groups for name in group}
    return {name: words for name, words in heard.items() if words != name}


def _measure(label: str, voice: Voice, model: Path, quick: bool) -> list[Figure]:
    names = [name for kind in _names_by_kind() for name in kind]
    in_kind = misheard_names(voice, model, among_kind=True)
    in_all = misheard_names(voice, model, among_kind=False)
    renderer = Renderer(voice)
    sentences = [Say(f"Who's with the {name}?") for name in names[: 5 if quick else 24]]
    on_demand, ahead = (_median_wait(renderer, sentences) for _ in range(2))
    return [
        Figure(f"{label}: of {len(names)} names, misheard in their kind", len(in_kind), at_most=0),
        Figure(f"{label}: of {len(names)} names, misheard among all", len(in_all)),
        Figure(f"{label}: wait for a sentence rendered ahead", ahead, "ms", baseline=on_demand),
    ]


def _megabytes_in_play(engine: str, model: Path) -> float:
    with tempfile.TemporaryDirectory() as folder, VirtualSoundCard() as card:
        settings = Path(folder, "config.yaml")
        settings.write_text(f"voice: {engine}\nplayers: Mia, Leo, Ava, Sam, Zoe, Max")
        environment = {
            "VOICE_GAME_CONFIG": str(settings),
            "VOICE_GAME_MODEL": str(model),
            "VOICE_GAME_STATE_DIR": folder,
        }
        with LivePlay(card, ["--game", "cadomino", "--seed", "1"], environment=environment) as game:
            game.expect("prompt")
            game.answer("Who is winning?")
            game.expect("prompt")
            pid = game.process.pid
            return usage_of(pid).peak_megabytes + helpers_megabytes(pid) + VoiceSettings().cache_mb


def _names_by_kind() -> list[list[str]]:
    kinds = load_content(Settings()).pieces.values()
    return [[piece.short or piece.name for piece in kind] for kind in kinds]


def _hear(name: str, rivals: list[str], renderer: Renderer, listener: vosk.Model) -> str:
    (sound,) = renderer.chunks(Say(f"{name.capitalize()}."), Delivery(volume=0.5))
    samples = np.pad(resample(sound, SPEAKER_RATE), _MARGIN)
    samples += np.random.default_rng(0).normal(0, _ROOM_HISS, len(samples))
    recogniser = vosk.KaldiRecognizer(listener, RATE, json.dumps([*rivals, UNKNOWN]))
    recogniser.AcceptWaveform(to_pcm(samples))
    return str(json.loads(recogniser.FinalResult())["text"])


def _median_wait(renderer: Renderer, sentences: list[Say]) -> float:
    waits = []
    for sentence in sentences:
        started = time.perf_counter()
        next(renderer.chunks(sentence, Delivery()))
        waits.append(1000 * (time.perf_counter() - started))
    return statistics.median(waits)
