"""What each present does once it is unwrapped, and the toy box's surprises."""

from collections.abc import Callable, Sequence

from voice_game.speaking.synthesis import (
    A5,
    BELL,
    C5,
    C6,
    D5,
    E4,
    E5,
    E6,
    F5,
    G4,
    G5,
    G6,
    MARIMBA,
    WOOD_BLOCK,
    Recipes,
    Wave,
    at,
    bubble,
    cry,
    curve,
    faded,
    horn,
    in_a_row,
    mixed,
    puff,
    pulsed,
    rush,
    scattered,
    struck,
    thud,
    tone,
    wavering,
)

_STRING = tuple((number, 1 / number) for number in range(1, 9))
_HAMMERED = ((1, 1), (2, 0.55), (3, 0.25), (4.01, 0.15), (5.02, 0.06))
_TWINKLE = (C5, C5, G5, G5, A5, A5, G5, 0, F5, F5, E5, E5, D5, D5, C5)
_JACQUES = (C5, D5, E5, C5, C5, D5, E5, C5, E5, F5, G5, 0, E5, F5, G5)


def _tune(notes: Sequence[float], beat: float, play: Callable[[float], Wave]) -> Wave:
    """A note of 0 is a rest."""
    return mixed(*((beat * count, play(note)) for count, note in enumerate(notes) if note))


def _train() -> Wave:
    whistle = faded(
        sum((tone(curve(0.26, n)) for n in (E5, G5)), tone(curve(0.26, 988))), 0.04, 0.06
    )
    return mixed(
        (0, at((0, 0.15, 0.3), 2 * puff(0.11, 1300, 0.8))), (0.47, at((0, 0.3), whistle / 2))
    )


def _firework(hertz: float) -> Wave:
    climb = faded(tone(curve(0.5, hertz, 2.4 * hertz)), 0.1, 0.1) / 3
    sparks = scattered(0.6, 22, lambda x: puff(0.02, 3800 * x), seed=round(hertz))
    return mixed((0, climb), (0.55, 1.5 * puff(0.3, 450, 0.8)), (0.7, sparks / 2))


PRESENTS: Recipes = {
    "drum": lambda: mixed(
        (0, at((0, 0.12, 0.24), mixed((0, thud(0.11, 330)), (0, puff(0.1, 2800, 0.9))))),
        (0.48, thud(0.35, 215)),
    ),
    "kite": lambda: pulsed(rush(0.9, 700, 1000, 1500, 1200, octaves=0.3), 13, 0.85),
    "ball": lambda: at((0, 0.32, 0.55, 0.71, 0.82, 0.89), thud(0.08, 380)),
    "teddy": lambda: cry(0.75, (230, 300, 310, 250, 200), (280, 480, 400, 260)),
    "skateboard": lambda: mixed(
        (0, rush(0.85, 300, 420, 350) / 3), (0.25, at((0, 0.07, 0.42, 0.49), 2 * puff(0.04, 1700)))
    ),
    "scooter": lambda: mixed(
        (0, pulsed(rush(0.45, 1500, 2400, octaves=0.2), 30) / 2),
        (0.45, at((0, 0.2), cry(0.14, (370,), (1300,)))),
    ),
    "puzzle": lambda: _tune(
        (900, 0, 1250, 1050, 0, 0, 1500), 0.11, lambda n: struck(n, 0.05, WOOD_BLOCK)
    ),
    "balloon": lambda: cry(
        0.8, wavering(0.8, (1500, 1750, 1600, 1900, 1300, 500), 26, 0.04), (2200, 2000, 900)
    ),
    "guitar": lambda: _tune(
        (196, 246.9, 293.7, G4, 493.9), 0.055, lambda n: struck(n, 0.8, _STRING)
    ),
    "train": _train,
    # The first notes of "Happy birthday".
    "cake": lambda: _tune(
        (G5, G5, A5, 0, G5, 0, C6, 0, 987.8), 0.1, lambda n: struck(n, 0.2, MARIMBA)
    ),
    "crown": lambda: in_a_row(*[horn(D5, 0.08)] * 3, horn(G5, 0.45, release=0.15), gap=0.03),
    # Somebody under it, snoring.
    "blanket": lambda: in_a_row(
        pulsed(rush(0.5, 330, 450), 27), faded(tone(curve(0.4, 2000, 1250)), 0.1, 0.2) / 2, gap=0.08
    ),
    "bicycle": lambda: at((0, 0.42), at((0, 0.04, 0.08, 0.12), struck(2350, 0.28, BELL))),
    "tractor": lambda: at(
        (0.125 * count for count in range(7)), cry(0.085, (80, 70), (520, 400), breath=0.4)
    ),
    "lollipop": lambda: in_a_row(
        *[rush(0.24, 1200, 4200, octaves=0.15)] * 2, 3 * bubble(520, 0.09), gap=0.09
    ),
    "trampoline": lambda: in_a_row(
        *(
            faded(tone(wavering(0.42, (low, 2.2 * low), 18, 0.09), (1, 0.4)), release=0.25)
            for low in (290, 400)
        ),
        gap=0.06,
    ),
    # A giggle.
    "puppet": lambda: _tune(
        (820, 780, 720, 660, 600), 0.14, lambda n: cry(0.09, (n, 0.9 * n), (2900,), breath=0.25)
    ),
    "boat": lambda: mixed(
        (0, faded(tone(curve(0.55, 147), (0.5, 1, 0.9, 0.6, 0.4, 0.2)), 0.06, 0.1) / 2),
        (0.55, rush(0.4, 3000, 1500, octaves=0.7) / 2),
    ),
    # Its zip, up and down.
    "tent": lambda: in_a_row(
        cry(0.35, (55, 130), (2400, 4000), breath=0.4),
        cry(0.3, (140, 60), (4000, 2400), breath=0.4),
        gap=0.18,
    ),
    "piano": lambda: _tune((C5, D5, E5, F5, G5), 0.13, lambda n: struck(n, 0.42, _HAMMERED)),
    "umbrella": lambda: scattered(0.9, 26, lambda x: struck(1500 * x, 0.03, WOOD_BLOCK), seed=5),
    "helicopter": lambda: faded(
        at((0.07 * blade for blade in range(13)), puff(0.06, 520, 0.8)), 0.3, 0.3
    ),
    "necklace": lambda: scattered(0.6, 12, lambda x: struck(4000 * x, 0.16, BELL), seed=8),
}

SURPRISES: Recipes = {
    "music box": lambda: _tune(_TWINKLE, 0.26, lambda n: struck(2 * n, 0.6, BELL)),
    # The drum and cymbal that follow a joke.
    "joke book": lambda: mixed(
        (0, thud(0.12, 420)), (0.14, thud(0.14, 300)), (0.42, puff(0.5, 5200, 0.5))
    ),
    "magic hat": lambda: _tune(
        (E4, G4, C5, E5, G5, C6, E6, G6, 2 * C6), 0.05, lambda n: struck(n, 0.35, BELL)
    ),
    "singing dogs": lambda: _tune(
        _JACQUES,
        0.28,
        lambda n: cry(
            0.2, (0.6 * n, 0.75 * n, 0.75 * n, 0.7 * n), (650, 1000, 600), rough=0.02, breath=0.2
        ),
    ),
    "fireworks": lambda: mixed((0, _firework(900)), (0.9, _firework(700)), (1.6, _firework(1100))),
}
