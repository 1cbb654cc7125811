"""Echo from real loudspeakers, beside WebRTC's canceller. Needs a folder of recordings.

The folder holds a manifest, and `echo/` with pairs of NAME-played and NAME-microphone. A NAME that
ends in "alone" has nobody talking. Each pair is heard as it is, 20 dB quieter, 0.3 s later, and
with 100 ppm more drift. The manifest's chatter is then mixed over each pair that is alone, at three
levels, from the first moment and from 3 s. Every scene begins with a canceller that knows nothing.

Words are those of four letters or more that Vosk finds with no grammar. A played word is one that
it finds in the played sound, and a talker's word is one that it gets right in the talk alone. The
baseline is WebRTC's canceller, left to find the delay, with its other processing off.
"""

import functools
import logging
import random
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voice_game.audio.samples import RATE, Samples, silence
from voice_game.benchmarks.echo.scenes import Scene, on_other_hardware, recorded, talked_over
from voice_game.benchmarks.echo.trials import (
    Maker,
    Transcriber,
    cancel,
    exercised,
    keeps_barge_in,
    long_words,
    our_canceller,
)
from voice_game.benchmarks.echo.webrtc import WebRtcCanceller
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.libraries import megabytes_added
from voice_game.benchmarks.rigs.recordings import free_to_use

_TAKES = 2
_IDLE_SECONDS = 30

_Measures = dict[tuple[str, str], float]  # By name and unit.


def run(quick: bool, manifest: Path) -> list[Figure]:
    WebRtcCanceller()  # If it is missing, say so before any work is done.
    real = recorded((manifest if manifest.is_dir() else manifest.parent) / "echo")
    scenes = _scenes(real, manifest, quick)
    logging.disable(logging.WARNING)  # The gate's advice is for a parent.
    try:
        return _figures(real, scenes)
    finally:
        logging.disable(logging.NOTSET)


def _scenes(real: list[Scene], manifest: Path, quick: bool) -> list[Scene]:
    talk = [each for each in free_to_use(manifest) if each.kind == "chatter" and each.text]
    scenes, chance = list(real), random.Random(0)
    for scene in real:
        scenes += [] if quick else on_other_hardware(scene)
        if scene.alone and talk:
            for _ in range(1 if quick else _TAKES):
                scenes += talked_over(scene, talk, chance)
    return scenes


def _figures(real: list[Scene], scenes: list[Scene]) -> list[Figure]:
    transcriber = Transcriber()
    ours, theirs = (_measure(m, scenes, transcriber) for m in (our_canceller, WebRtcCanceller))
    kept = sum(map(keeps_barge_in, scenes))
    played = sum(transcriber.words(scene.played).total() for scene in real)
    uncancelled = sum(_played_words(scene, scene.microphone, transcriber) for scene in real)
    return [
        Figure(f"Of {len(scenes)} scenes, echo found, barge-in kept", kept, at_least=len(scenes)),
        Figure(f"Of {played} played words as recorded, heard with no canceller", uncancelled),
        *(
            Figure(name, value, unit, baseline=theirs[name, unit])
            for (name, unit), value in ours.items()
        ),
    ]


def _measure(make: Maker, scenes: Sequence[Scene], transcriber: Transcriber) -> _Measures:
    outcomes = [cancel(make(), scene) for scene in scenes]
    heard = [(scene, outcome.sound) for scene, outcome in zip(scenes, outcomes, strict=True)]
    played = sum(transcriber.words(scene.played).total() for scene in scenes)
    measures: _Measures = {
        (f"Of {played} played words, heard", ""): sum(
            _played_words(scene, sound, transcriber) for scene, sound in heard
        )
    }
    said, kept = Counter[int](), Counter[int]()
    for scene, sound in heard:
        if scene.talk is not None and scene.talk_db is not None:
            words = transcriber.words(scene.talk) & long_words(scene.text)
            said[scene.talk_db] += words.total()
            kept[scene.talk_db] += (words & transcriber.words(sound)).total()
    for level, count in said.items():
        measures[f"Of {count} words {level:+} dB over the echo, heard", ""] = kept[level]
    if removed := [_decibels(scene.microphone, sound) for scene, sound in heard if scene.alone]:
        measures["Quieter with the speaker alone, median", "dB"] = statistics.median(removed)
    room = np.random.default_rng(0).normal(0, 1e-3, _IDLE_SECONDS * RATE).astype(np.float32)
    idle = cancel(make(), Scene(silence(_IDLE_SECONDS), room, alone=True))
    busy = statistics.mean(outcome.share_of_a_core for outcome in outcomes)
    return measures | {
        ("Of a core, while the speaker plays", "%"): 100 * busy,
        ("Of a core, while it is silent", "%"): 100 * idle.share_of_a_core,
        ("Memory added", "MB"): megabytes_added(functools.partial(exercised, make, scenes[0])),
    }


def _played_words(scene: Scene, sound: Samples, transcriber: Transcriber) -> int:
    """Apart from any that the talker is known to have said as well."""
    words = transcriber.words(sound) - long_words(scene.text)
    return (words & transcriber.words(scene.played)).total()


def _decibels(louder: Samples, quieter: Samples) -> float:
    return float(10 * np.log10((louder @ louder) / (quieter @ quieter + 1e-12)))
