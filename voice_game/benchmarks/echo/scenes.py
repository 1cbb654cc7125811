"""Recordings of real loudspeakers, as they are and made harder."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voice_game.audio.files import read_audio
from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, Samples, silence
from voice_game.benchmarks.hearing.corpus import Recording
from voice_game.core.errors import Location
from voice_game.simulation.signals import active_level, at_level, cropped, gain

_QUIETER_DB = 20
_LATER = 0.3  # Seconds.
_DRIFT = 1e-4
_TALK_DB = (-10, 0, 10)  # Above the echo.
_TALK_STARTS = (0, 3)  # Seconds.
_PEAK = 0.95


@dataclass(frozen=True)
class Scene:
    played: Samples
    microphone: Samples
    alone: bool  # Nobody talked in the recording.
    talk: Samples | None = None  # What was added to it,
    text: str = ""  # and the words of that.
    talk_db: int | None = None


def recorded(folder: Path) -> list[Scene]:
    scenes = []
    for played in sorted(folder.glob("*-played.*")):
        name = played.stem.removesuffix("-played")
        sounds = read_audio(played), read_audio(played.with_stem(f"{name}-microphone"))
        length = min(map(len, sounds))
        scenes.append(Scene(sounds[0][:length], sounds[1][:length], name.endswith("alone")))
    if not scenes:
        raise Location(folder).error(
            "there are no recordings of a loudspeaker here.",
            "Add NAME-played.wav and NAME-microphone.wav.",
        )
    return scenes


def on_other_hardware(scene: Scene) -> Iterator[Scene]:
    sound = scene.microphone
    for changed in (
        sound * np.float32(gain(-_QUIETER_DB)),
        np.concatenate([silence(_LATER), sound]),
        resample(sound, RATE, RATE * (1 - _DRIFT)),
    ):
        yield replace(scene, microphone=changed)


def talked_over(scene: Scene, talk: Sequence[Recording], chance: random.Random) -> Iterator[Scene]:
    """Sentence after sentence, from the start or from when the echo has been learnt."""
    length, level = len(scene.microphone), active_level(scene.microphone)
    for talk_db in _TALK_DB:
        for start in _TALK_STARTS:
            parts, texts = [silence(start)], []
            while sum(map(len, parts)) < length:
                sentence = chance.choice(talk)
                parts.append(at_level(cropped(read_audio(sentence.path)), level * gain(talk_db)))
                texts.append(sentence.text)
            voice = np.concatenate(parts)[:length]
            both = scene.microphone + voice
            fit = np.float32(min(_PEAK / np.abs(both).max(), 1))
            yield Scene(scene.played, both * fit, False, voice * fit, " ".join(texts), talk_db)
