"""The voice activity detector, beside Silero's. Needs a folder of recordings.

The manifest's single words, by the speakers who are not held out, are played a second and a half
apart over pink noise. So are whispers made from those words, and synthetic hums and claps. A sound
is noticed if any frame is audible from its start to 0.1 s after its end. Steady noise and the
manifest's household noise show how often each detector would wake the recogniser for nothing.

The baseline is Silero at its usual threshold, reset after each second with no speech. Its cost
includes our detector's, since the listener needs each frame's levels whichever of them decides.
Set OMP_THREAD_LIMIT=1, or its threads will spend more time in waiting for each other than in work.
"""

import functools
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.files import read_audio
from voice_game.audio.samples import FRAME, FRAMES_A_SECOND, RATE, Samples, in_blocks, silence
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.libraries import megabytes_added
from voice_game.benchmarks.rigs.recordings import free_to_use
from voice_game.benchmarks.voice_detection.silero import SileroDetector
from voice_game.benchmarks.voice_detection.sounds import hum, whispered
from voice_game.core.errors import Location
from voice_game.hearing.vad import VadProtocol, VoiceActivityDetector
from voice_game.simulation.signals import SPEECH_LEVEL, at_level, clap, gain, pink_noise

_Maker = Callable[[], VadProtocol]
_CONTENDERS: tuple[_Maker, _Maker] = (VoiceActivityDetector, SileroDetector)

_SETTLING = 5 * FRAMES_A_SECOND  # Frames, like the next two.
_GAP = 75
_GRACE = 5
_WORDS_DB = (30, 10, 0)  # Above the noise.
_OTHERS_DB = 20
_NOISE_LOOP = 1 << 19


def run(quick: bool, manifest: Path) -> list[Figure]:
    SileroDetector()  # If it is missing, say so before any work is done.
    recordings, chance = free_to_use(manifest), np.random.default_rng(0)
    listed = [each.path for each in recordings if each.kind == "word"]
    if not listed:
        raise Location(manifest).error("there are no single words to use.", "Add more speakers.")
    chosen = chance.permutation(len(listed))[: 10 if quick else 150]
    words = [read_audio(listed[index]) for index in chosen]
    few = words[:50]
    others = {
        "whispers": [whispered(word, chance) for word in few],
        "hums": [hum(chance) for _ in few],
        "claps": [clap(seed) for seed in range(len(few))],
    }
    quiet = _in_noise(silence(20 if quick else 120), _OTHERS_DB)
    figures = [
        *(_noticed("words", words, decibels) for decibels in _WORDS_DB),
        *(_noticed(name, sounds, _OTHERS_DB) for name, sounds in others.items()),
        _both("Steady noise taken for sound", "%", lambda make: _share_audible(make, quiet)),
    ]
    if noises := [read_audio(each.path) for each in recordings if each.kind == "noise"]:
        house = _in_noise(np.concatenate([*map(at_level, noises[: 2 if quick else None])]), 30)
        name = f"Of {len(house) / RATE:.0f} s of household noise, taken for sound"
        figures.append(_both(name, "%", lambda make: _share_audible(make, house)))
    return [
        *figures,
        _both("Of a core, in a quiet room", "%", lambda make: _share_of_a_core(make, quiet)),
        _both("Memory added", "MB", lambda m: megabytes_added(functools.partial(_exercised, m))),
    ]


def _both(name: str, unit: str, measure: Callable[[_Maker], float]) -> Figure:
    ours, theirs = map(measure, _CONTENDERS)
    return Figure(name, ours, unit, baseline=theirs)


def _noticed(name: str, sounds: Sequence[Samples], decibels: float) -> Figure:
    parts = [np.pad(at_level(sound), (0, -len(sound) % FRAME + _GAP * FRAME)) for sound in sounds]
    room = _in_noise(np.concatenate(parts), decibels)
    starts = np.cumsum([len(part) // FRAME for part in parts])[:-1]

    def share(make: _Maker) -> float:
        each = np.split(_audible(make(), room)[_SETTLING:], starts)
        return 100 * sum(frames[: _GRACE - _GAP].any() for frames in each) / len(each)

    return _both(f"Of {len(sounds)} {name} {decibels} dB over the noise, noticed", "%", share)


def _in_noise(sound: Samples, decibels: float) -> Samples:
    sound = np.pad(sound, (_SETTLING * FRAME, 0))
    noise = np.resize(pink_noise(_NOISE_LOOP, np.random.default_rng(0)), len(sound))
    return np.clip(sound + noise * np.float32(SPEECH_LEVEL * gain(-decibels)), -1, 1)


def _audible(detector: VadProtocol, sound: Samples) -> NDArray[np.bool_]:
    audible: list[bool] = []
    for block in in_blocks([sound], FRAME):
        detector.add(block)
        while frames := detector.take(eager=False):
            audible += [frame.audible for frame in frames]
    return np.array(audible)


def _share_audible(make: _Maker, sound: Samples) -> float:
    return 100 * float(_audible(make(), sound)[_SETTLING:].mean())


def _share_of_a_core(make: _Maker, sound: Samples) -> float:
    detector, started = make(), time.process_time()
    _audible(detector, sound)
    return 100 * (time.process_time() - started) * RATE / len(sound)


def _exercised(make: _Maker) -> VadProtocol:
    _audible(detector := make(), np.tile(clap(), 20))
    return detector
