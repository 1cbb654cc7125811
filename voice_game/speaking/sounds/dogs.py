"""The dogs and the bones. Two are heard at every turn, so none is over half a second."""

from voice_game.speaking.synthesis import (
    BELL,
    Recipes,
    at,
    cry,
    curve,
    faded,
    in_a_row,
    mixed,
    puff,
    pulsed,
    scattered,
    struck,
    thud,
    tone,
    wavering,
)

DOGS: Recipes = {
    # Two middling, hoarse barks.
    "spotted dog": lambda: at(
        (0, 0.21), cry(0.15, (330, 480, 420, 300), (600, 950, 800, 500), rough=0.05, breath=0.35)
    ),
    # Three tiny, high yaps.
    "poodle": lambda: at((0, 0.12, 0.24), cry(0.085, (950, 1350, 1050), (2000, 2700), breath=0.1)),
    # One smooth howl.
    "husky": lambda: cry(0.45, wavering(0.45, (470, 640, 720, 730, 670), 7, 0.01), (520, 600, 480)),
    # One low growl.
    "bulldog": lambda: pulsed(
        cry(0.36, (95, 135, 120, 85), (300, 430, 380, 280), rough=0.12, breath=0.15), 28, 0.6
    ),
}

BONES: Recipes = {
    "crunchy": lambda: at((0, 0.22), scattered(0.13, 8, lambda x: puff(0.03, 2600 * x, 0.7))),
    "squeaky": lambda: in_a_row(
        faded(tone(curve(0.14, 1250, 1700, 1500), (1, 0.5, 0.2))),
        faded(tone(curve(0.14, 2000, 2300, 2100), (1, 0.3))),
        gap=0.06,
    ),
    "rubber": lambda: faded(
        tone(wavering(0.38, (420, 640, 700, 720), 22, 0.12), (1, 0.3)), release=0.3
    ),
    "frozen": lambda: mixed(
        *(
            (start, struck(hertz, 0.2, BELL))
            for start, hertz in ((0, 3300), (0.09, 4100), (0.2, 3600))
        )
    ),
    "giant": lambda: mixed((0, thud(0.42, 190)), (0, 0.5 * puff(0.25, 350))),
}
