"""Sounds for a family's own pieces, of which we know only the kind and the place in the list."""

from itertools import product

from voice_game.speaking.synthesis import BELL, WOOD_BLOCK, Wave, cry, in_a_row, struck

_PITCHES = (330, 1500, 560, 2400, 900)  # Neighbours in a list lie far apart.
_SHAPES = ((1, 1.5), (1.4, 1.4, 1), (1, 1, 1, 1, 1), (1.2,), (1.5, 1, 1.5, 1))
_MOTIFS = tuple(product(_SHAPES, _PITCHES))
_BARKS = ((170, 2), (800, 1), (400, 4), (1300, 2))  # A pitch, and how many.


def wave(kind: str, place: int) -> Wave:
    """A bark, a knock, a chirp or a chime."""
    if kind == "dog":
        pitch, count = _BARKS[place % len(_BARKS)]
        shape = (0.8 * pitch, 1.15 * pitch, 0.75 * pitch)
        bark = cry(0.3 / count, shape, (2.4 * pitch, 1.8 * pitch), rough=0.04, breath=0.25)
        return in_a_row(*[bark] * count, gap=0.05)
    if kind == "bone":
        count = place % len(_PITCHES) + 1
        return in_a_row(*[struck(_PITCHES[count - 1], 0.42 / count, WOOD_BLOCK)] * count)
    ratios, base = _MOTIFS[place % len(_MOTIFS)]
    notes, seconds = [base * ratio for ratio in ratios], 0.7 / len(ratios)
    if kind == "animal":
        return in_a_row(
            *(cry(0.6 * seconds, (0.85 * n, 1.1 * n, n), (1.4 * n,)) for n in notes),
            gap=0.4 * seconds,
        )
    return in_a_row(*(struck(1.25 * note, seconds, BELL) for note in notes))
