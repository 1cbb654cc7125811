"""The animals' calls. One that has none is known by how it moves or eats."""

from voice_game.speaking.synthesis import (
    WOOD_BLOCK,
    Recipes,
    Wave,
    at,
    bubble,
    cry,
    curve,
    faded,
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


def _whistled(seconds: float, *pitch: float) -> Wave:
    return faded(tone(curve(seconds, *pitch), (1, 0.15)), seconds / 5, seconds / 3)


def _hop() -> Wave:
    return mixed((0, thud(0.1, 240)), (0.04, 0.7 * _whistled(0.24, 330, 620, 900)))


def _jaws() -> Wave:
    return mixed((0, 3 * puff(0.07, 1500, 0.9)), (0, 2 * struck(480, 0.09, WOOD_BLOCK)))


def _hee_haw() -> Wave:
    hee = cry(0.2, (950, 1200, 1150), (1500, 1800), breath=0.2)
    return in_a_row(hee, cry(0.3, (290, 270, 240), (900, 750), rough=0.04), gap=0.02)


ANIMALS: Recipes = {
    "tiger": lambda: in_a_row(
        pulsed(cry(0.3, (110, 150), (700, 1100), rough=0.15, breath=0.5), 24, 0.8),
        pulsed(cry(0.55, (170, 190, 110), (1400, 1200, 700), rough=0.15, breath=0.6), 24, 0.8),
        gap=0.1,
    ),
    "crab": lambda: at((0, 0.08, 0.34, 0.42, 0.68, 0.76), struck(2500, 0.04, WOOD_BLOCK)),
    "deer": lambda: at((0, 0.55), cry(0.2, (620, 760, 520), (1300, 1000), rough=0.06, breath=0.6)),
    "caterpillar": lambda: at(
        (0, 0.15, 0.3, 0.45, 0.6), scattered(0.05, 3, lambda x: puff(0.025, 4300 * x, 0.3))
    ),
    "owl": lambda: in_a_row(
        _whistled(0.18, 430, 470, 450),
        faded(tone(wavering(0.6, (440, 470, 450, 400), 9, 0.015), (1, 0.06)), 0.08, 0.3),
        gap=0.16,
    ),
    "pig": lambda: at(
        (0, 0.33), cry(0.2, (75, 110, 140), (500, 900, 2000), rough=0.18, breath=0.2)
    ),
    "zebra": lambda: at(
        (0, 0.3, 0.6),
        in_a_row(cry(0.08, (600, 950), (1900,), breath=0.3), cry(0.13, (1000, 520), (2300, 1300))),
    ),
    "goat": lambda: pulsed(
        cry(0.7, wavering(0.7, (390, 420, 380), 11, 0.05), (800, 1150, 1100), rough=0.02), 11, 0.9
    ),
    "lion": lambda: in_a_row(
        cry(0.65, (110, 180, 150, 80), (450, 720, 600, 330), rough=0.14, breath=0.45),
        cry(0.18, (110, 80), (400, 300), rough=0.14, breath=0.45),
        gap=0.18,
    ),
    "ladybug": lambda: pulsed(cry(0.75, (620, 680, 800, 960), (2600, 3400), breath=0.1), 45, 0.8),
    "panda": lambda: at(
        (0, 0.42),
        mixed((0, scattered(0.16, 9, lambda x: puff(0.04, 1100 * x))), (0.15, thud(0.12, 280) / 3)),
    ),
    "snail": lambda: in_a_row(
        pulsed(rush(0.75, 600, 900, 1800, 3200, octaves=0.12), 17, 0.5), 2 * bubble(1300)
    ),
    "elephant": lambda: cry(
        0.9, wavering(0.9, (380, 560, 590, 580, 470), 30, 0.02), (1200, 2000, 1700), breath=0.3
    ),
    "monkey": lambda: in_a_row(
        *[cry(0.12, (380, 470), (450,), breath=0.2)] * 2,
        *[cry(0.17, (850, 1150, 900), (1300, 1500), rough=0.03, breath=0.3)] * 2,
        gap=0.07,
    ),
    "kangaroo": lambda: at((0, 0.34, 0.68), _hop()),
    "dinosaur": lambda: mixed(
        (0, at((0, 0.3), 4 * thud(0.24, 150))),
        (0.55, cry(0.55, (240, 330, 210), (900, 1500, 800), rough=0.1, breath=0.4)),
    ),
    "penguin": lambda: in_a_row(
        *[cry(0.09, (330, 350), (2400,), rough=0.03)] * 3,
        pulsed(cry(0.42, (340, 400, 330), (2300, 2800), rough=0.03), 32, 0.7),
        gap=0.05,
    ),
    "rabbit": lambda: mixed(
        (0, at((0, 0.1, 0.2), 0.3 * rush(0.06, 3600))), (0.4, at((0, 0.13, 0.26), thud(0.09, 270)))
    ),
    "squirrel": lambda: at(
        (0.06 * count for count in (0, 1, 2, 3, 4, 5, 8, 9, 10)), _whistled(0.035, 3900, 2700)
    ),
    "chicken": lambda: in_a_row(
        *[cry(0.07, (400, 330), (750,), rough=0.05)] * 3,
        cry(0.3, (520, 800, 760, 700), (900, 1600), rough=0.03),
        gap=0.1,
    ),
    "octopus": lambda: mixed(*((0.11 * arm, bubble(620 - 48 * arm, 0.1)) for arm in range(8))),
    "crocodile": lambda: mixed((0, 0.25 * rush(0.45, 2500, 4500)), (0.5, at((0, 0.26), _jaws()))),
    "fish": lambda: mixed(
        (0, rush(0.25, 2600, 1300, octaves=0.7) / 2),
        (0.25, scattered(0.5, 9, lambda x: bubble(1100 * x, 0.05), seed=3)),
    ),
    "horse": lambda: pulsed(
        cry(0.95, wavering(0.95, (900, 1400, 1150, 800, 450), 12, 0.1), (1700, 1500, 700)), 12, 0.5
    ),
    # These are only among the noisy animals.
    "cow": lambda: cry(1.0, (120, 150, 160, 155, 125), (230, 280, 600, 650, 350), rough=0.005),
    "sheep": lambda: pulsed(
        cry(0.8, wavering(0.8, (250, 270, 235), 7, 0.04), (600, 1050, 1000), rough=0.02), 7, 0.7
    ),
    "donkey": lambda: in_a_row(_hee_haw(), _hee_haw(), gap=0.04),
    "duck": lambda: at((0, 0.27, 0.54), cry(0.16, (240, 260, 200), (1000, 1700, 1200), rough=0.04)),
    "rooster": lambda: in_a_row(
        *(cry(0.11, (pitch,), (1500,), rough=0.02) for pitch in (560, 620, 700)),
        cry(0.6, (780, 800, 790, 640), (1700, 1500), rough=0.01),
        gap=0.04,
    ),
    "turkey": lambda: at(
        (0, 0.5), pulsed(cry(0.4, wavering(0.4, (900, 650), 19, 0.2), (1200, 850)), 19)
    ),
    "cat": lambda: cry(0.7, (560, 760, 800, 700, 500), (2800, 2200, 1400, 900, 600)),
    "mouse": lambda: at((0, 0.18, 0.5), _whistled(0.1, 3000, 4000, 3500)),
    "frog": lambda: at(
        (0, 0.5),
        in_a_row(pulsed(cry(0.17, (130,), (650,)), 40), cry(0.08, (170, 220), (1700,)), gap=0.04),
    ),
    "cuckoo": lambda: in_a_row(_whistled(0.16, 740, 750), _whistled(0.3, 600, 590), gap=0.14),
    "seagull": lambda: in_a_row(
        *(cry(s, (1300, 1800, 1500, 1100), (3000, 2200), rough=0.01) for s in (0.36, 0.2, 0.2)),
        gap=0.07,
    ),
    "bumblebee": lambda: in_a_row(
        *(cry(s, wavering(s, (150, 185, 140), 4, 0.05), (2100,), breath=0) for s in (0.55, 0.3)),
        gap=0.08,
    ),
    "mosquito": lambda: faded(
        tone(wavering(0.9, (1050, 1150, 1000), 5, 0.04), (1, 0.6, 0.5, 0.3)), 0.3, 0.3
    ),
    "grasshopper": lambda: at((0, 0.3, 0.6), pulsed(rush(0.18, 4800, octaves=0.1), 50)),
    "dolphin": lambda: in_a_row(
        at((0.035 * click for click in range(10)), struck(1900, 0.02, WOOD_BLOCK)),
        _whistled(0.4, 2200, 3600, 2800, 4200) / 2,
    ),
    "hippo": lambda: in_a_row(
        *(cry(0.15, (pitch, 0.8 * pitch), (420,), rough=0.08) for pitch in (150, 135, 120, 105)),
        gap=0.08,
    ),
    "whale": lambda: cry(1.1, (260, 300, 420, 880, 950, 620), (300, 400, 900, 700)),
}
