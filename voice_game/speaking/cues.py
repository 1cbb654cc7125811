"""The sounds that carry state.

Each differs from the rest in at least two of tune, rhythm and timbre, and sits above 250 Hz,
where a small loudspeaker works. Good news rises; nothing buzzes or scolds.
"""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from voice_game.audio.loudness import levelled
from voice_game.audio.samples import SPEAKER_RATE, Samples
from voice_game.core.turn import Cue
from voice_game.speaking.synthesis import (
    A5,
    BELL,
    C5,
    C6,
    D5,
    E4,
    E5,
    E6,
    G4,
    G5,
    G6,
    MARIMBA,
    WOOD_BLOCK,
    Wave,
    bubble,
    clock,
    curve,
    faded,
    horn,
    mixed,
    noise,
    resonated,
    struck,
    tone,
)

_SLEIGH_BELL = ((1, 1), (1.19, 0.7), (1.52, 0.6), (2.1, 0.3))
_FLUTE = (1, 0.25, 0.08)


@cache
def cue_samples(cue: Cue) -> Samples:
    """The cue at the loudness of speech. The array is shared, so it is read-only."""
    samples = levelled(_RECIPES[cue]().astype(np.float32))
    samples.flags.writeable = False
    return samples


def _speak_now() -> Wave:
    """One blip that lifts, like a question."""
    return faded(tone(curve(0.1, A5, A5, E6, E6), (1, 0.1)), attack=0.01, release=0.04)


def _heard() -> Wave:
    """One tap on wood."""
    return struck(D5, 0.1, WOOD_BLOCK)


def _right() -> Wave:
    """Three bells, going up."""
    return mixed(
        (0.0, struck(C6, 0.16, BELL)),
        (0.07, struck(E6, 0.16, BELL)),
        (0.14, struck(G6, 0.24, BELL)),
    )


def _wrong() -> Wave:
    """A soft "uh-oh"."""
    uh = faded(tone(curve(0.12, G4, G4), _FLUTE), attack=0.015, release=0.04)
    oh = faded(tone(curve(0.22, E4, E4, E4 * 0.92), _FLUTE), attack=0.015, release=0.12)
    return mixed((0.0, uh), (0.16, oh))


def _rustle() -> Wave:
    """Wrapping paper: three handfuls of crinkles."""

    def handful(seconds: float, hertz: float, seed: int) -> Wave:
        crinkles = curve(seconds, *np.random.default_rng(seed).uniform(0.3, 1, 24) ** 2)
        paper = resonated(noise(seconds, seed), hertz, 0.7)
        return faded(paper * crinkles, attack=0.04, release=0.08)

    return mixed(
        (0.0, handful(0.2, 2200, 1)), (0.21, handful(0.16, 3000, 2)), (0.38, handful(0.3, 2500, 3))
    )


def _doghouse() -> Wave:
    """Two knocks, and a doorbell."""
    knock = 1.6 * struck(300, 0.07, WOOD_BLOCK)
    return mixed(
        (0.0, knock),
        (0.12, knock),
        (0.27, struck(E5, 0.3, BELL)),
        (0.47, struck(C5, 0.42, BELL)),
    )


def _win() -> Wave:
    """A run up the marimba, into a chord of horns and bells."""
    notes = (G4, C5, E5, G5, C6, G5)
    run = [(0.11 * step, struck(note, 0.25, MARIMBA)) for step, note in enumerate(notes)]
    horns = [(0.7, 0.12 * horn(note, 0.75, release=0.45)) for note in (C5, E5, G5)]
    bells = [(0.7, 0.6 * struck(C6, 0.8, BELL)), (0.85, 0.4 * struck(G6, 0.65, BELL))]
    return mixed(*run, *horns, *bells)


def _chime() -> Wave:
    """Two slow bells, rising: switched on."""
    return mixed((0.0, struck(D5, 0.6, BELL)), (0.22, struck(A5, 0.7, BELL)))


def _sleep() -> Wave:
    """A lullaby's last notes, falling."""
    notes = ((G5, 1.0), (E5, 0.9), (C5, 0.8), (G4, 0.7))
    held = [level * tone(curve(0.36, note, note), _FLUTE) for note, level in notes]
    return mixed(*((0.26 * step, faded(wave, 0.06, 0.26)) for step, wave in enumerate(held)))


def _rocket() -> Wave:
    """A roar that climbs away."""
    seconds = 0.48
    height = curve(seconds, 0, 1)
    roar = np.zeros_like(height)
    for band, hertz in enumerate((350, 600, 1000, 1700, 2900)):
        nearness = np.maximum(1 - np.abs(4 * height - band), 0)
        roar += nearness * resonated(noise(seconds, 10 + band), hertz, 0.4)
    engine = tone(260 * 8**height, (1, 0.3))
    return faded(roar + 0.8 * engine, attack=0.05, release=0.14)


def _banana() -> Wave:
    """The "boing" of slipping on the skin."""
    seconds = 0.46
    time = clock(seconds)
    wobble = 1 + 0.22 * np.exp(-3 * time) * np.sin(2 * np.pi * 15 * time)
    spring = tone(curve(seconds, 250, 380, 430, 450, 460) * wobble, (1, 0.5, 0.3, 0.12))
    return faded(spring * np.exp(-4 * time), release=0.1)


def _trumpet() -> Wave:
    """A two-note fanfare."""
    return mixed((0.0, horn(G4, 0.11)), (0.14, horn(C5, 0.32, release=0.08)))


def _bubbles() -> Wave:
    """Five bubbles."""
    rising = ((0.0, 420), (0.1, 680), (0.18, 500), (0.3, 900), (0.39, 740))
    return mixed(*((start, bubble(hertz)) for start, hertz in rising))


def _whistle() -> Wave:
    """Somebody whistling for a dog: up, then up and down."""

    def blown(pitch: Wave) -> Wave:
        breath = resonated(noise(len(pitch) / SPEAKER_RATE, 6), 1900, 0.4)
        return faded(tone(pitch) + 0.04 * breath, attack=0.03, release=0.04)

    return mixed(
        (0.0, blown(curve(0.14, 1400, 1750, 2300))),
        (0.2, blown(curve(0.27, 1500, 2150, 2100, 1650, 1350))),
    )


def _jingle() -> Wave:
    """Sleigh bells, shaken three times."""
    random = np.random.default_rng(7)
    bells = [
        (shake + 0.012 * bell, struck(random.uniform(2300, 3200), ring, _SLEIGH_BELL))
        for shake, ring in ((0.0, 0.1), (0.11, 0.1), (0.22, 0.22))
        for bell in range(4)
    ]
    return mixed(*bells)


_RECIPES: Mapping[Cue, Callable[[], Wave]] = {
    Cue.SPEAK_NOW: _speak_now,
    Cue.HEARD: _heard,
    Cue.RIGHT: _right,
    Cue.WRONG: _wrong,
    Cue.RUSTLE: _rustle,
    Cue.DOGHOUSE: _doghouse,
    Cue.WIN: _win,
    Cue.CHIME: _chime,
    Cue.SLEEP: _sleep,
    Cue.ROCKET: _rocket,
    Cue.BANANA: _banana,
    Cue.TRUMPET: _trumpet,
    Cue.BUBBLES: _bubbles,
    Cue.WHISTLE: _whistle,
    Cue.JINGLE: _jingle,
}
