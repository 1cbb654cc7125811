"""How people really talk: with pauses and stammers, softly or loudly, and over each other."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, Samples, silence
from voice_game.core.errors import UserError, quoted
from voice_game.settings.validation import suggest
from voice_game.simulation.signals import SPEECH_LEVEL, at_level, gain, mixed
from voice_game.simulation.voices import synthetic_voice

_PAUSE = re.compile(r"\(\s*pause\b([^()]*[^()\s])\s*\)", re.IGNORECASE)
_SECONDS = re.compile(r"(\d*[.,]?\d+) *(ms|s|secs?|seconds?)?", re.IGNORECASE)
_LONGEST_PAUSE = 60  # Seconds.

_FALSE_STARTS = 2
_FALSE_START, _BLOCK = 0.16, 0.14  # Seconds of sound, and of silence after it.
_WHISPER_DB, _SHOUT_DB = -15, 18
_SHOUT_PITCH = 1.08
_SHOUT_TILT = 0.7  # Of each sample that is taken from the next, which brightens it.
_WINDOW = 512
_ENVELOPE = 30  # Cepstral coefficients: fewer than a child's pitch period has samples.
_LOWEST_WHISPER_HZ = 500


class Manner(StrEnum):
    STAMMER = "stammer"
    WHISPER = "whisper"
    SHOUT = "shout"


@dataclass(frozen=True)
class Talker:
    """Somebody else, who speaks at the same time."""

    say: str
    voice: str = "british"
    after: float = 0.0  # Seconds after the player starts, or before if negative.
    below_db: float = 0.0


def speak(phrase: str, voice: str, manner: str | None = None) -> Samples:
    """The phrase may hold pauses, as in "found it (pause 1.2) deer"."""
    say = synthetic_voice(voice).say
    parts = [silence(each) if isinstance(each, float) else say(each) for each in parts_of(phrase)]
    samples = np.concatenate(parts)
    return _MANNERS[manner_called(manner)](samples) if manner else samples


def manner_called(name: str) -> Manner:
    try:
        return Manner(name.lower())
    except ValueError:
        raise UserError(f"there is no manner {quoted(name)}.", suggest(name, Manner)) from None


def parts_of(phrase: str) -> list[str | float]:
    """Its words, and the seconds of each pause."""
    parts = enumerate(_PAUSE.split(phrase))
    return [_seconds(part) if at % 2 else part for at, part in parts if at % 2 or part.strip(" ,.")]


def talked_over(samples: Samples, other: Talker) -> Samples:
    theirs = speak(other.say, other.voice) * np.float32(gain(-other.below_db))
    offset = round(other.after * RATE)
    return mixed(samples, theirs, offset) if offset >= 0 else mixed(theirs, samples, -offset)


def _seconds(written: str) -> float:
    if typed := _SECONDS.fullmatch(written.strip(" :")):
        seconds = float(typed[1].replace(",", ".")) / (1000 if typed[2] == "ms" else 1)
        if seconds <= _LONGEST_PAUSE:
            return seconds
    cause = f"{quoted(f'(pause{written})')} needs a time of up to {_LONGEST_PAUSE} seconds."
    raise UserError(cause, 'Write it as "(pause 1.2)".')


def _stammered(samples: Samples) -> Samples:
    """The first sound, twice over, before the whole."""
    start = samples[: round(_FALSE_START * RATE)]
    fading = np.minimum(np.linspace(5, 0, len(start), dtype=np.float32), 1)
    return np.concatenate([*[start * fading, silence(_BLOCK)] * _FALSE_STARTS, samples])


def _whispered(samples: Samples) -> Samples:
    """The same mouth shapes, with breath in place of the voice."""
    hop, window = _WINDOW // 4, np.hanning(_WINDOW)
    padded = np.pad(samples, _WINDOW)
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::hop] * window
    cepstra = np.fft.irfft(np.log(np.abs(np.fft.rfft(frames)) + 1e-7))
    cepstra[:, _ENVELOPE : 1 - _ENVELOPE] = 0
    bass_cut = np.minimum(np.fft.rfftfreq(_WINDOW, 1 / RATE) / _LOWEST_WHISPER_HZ, 1) ** 2
    envelopes = np.exp(np.fft.rfft(cepstra).real) * bass_cut
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(envelopes.shape))
    breath = np.zeros(len(padded), np.float32)
    for index, frame in enumerate(np.fft.irfft(envelopes * phases) * window):
        breath[index * hop :][:_WINDOW] += frame
    return at_level(breath[_WINDOW:-_WINDOW], SPEECH_LEVEL * gain(_WHISPER_DB))


def _shouted(samples: Samples) -> Samples:
    """Higher, brighter, and loud enough to clip a microphone that is close."""
    raised = resample(samples, RATE * _SHOUT_PITCH)
    raised[1:] -= _SHOUT_TILT * raised[:-1]
    return at_level(raised, SPEECH_LEVEL * gain(_SHOUT_DB))


_MANNERS = {Manner.STAMMER: _stammered, Manner.WHISPER: _whispered, Manner.SHOUT: _shouted}
