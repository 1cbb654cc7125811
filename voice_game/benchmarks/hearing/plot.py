"""Draws right at once against wrong, for children's words, as the cost of a mistake moves.

python -m voice_game.benchmarks.hearing.plot MANIFEST > docs/hearing.svg
"""

import math
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.benchmarks.hearing.recorded import answers
from voice_game.benchmarks.hearing.trials import Tally

_CAUTIONS = (0.05, 0.125, 0.25, 0.5, 1, 2, 4, 8)
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 600, 20, 330
_OURS, _STOCK = "#0b5cad", "#b3410c"


def draw(contenders: Contenders, manifest: Path) -> str:
    trials = answers(contenders, held_out(read_manifest(manifest)), by_child=True)
    ours = {caution: Tally(contenders.ours(caution), trials) for caution in _CAUTIONS}
    return "\n".join(_elements(ours, Tally(contenders.stock, trials)))


def _elements(ours: Mapping[float, Tally], stock: Tally) -> Iterator[str]:
    tallies = [*ours.values(), stock]
    most_wrong = math.floor(max(tally.wrong for tally in tallies)) + 2
    least_right = math.floor(min(tally.right_at_once for tally in tallies) / 10) * 10

    def x(wrong: float) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * wrong / most_wrong)

    def y(right: float) -> int:
        return round(_TOP + (_BOTTOM - _TOP) * (100 - right) / max(100 - least_right, 1))

    def mark(tally: Tally, label: str, colour: str) -> str:
        across, down = x(tally.wrong), y(tally.right_at_once)
        dot = f'<circle cx="{across}" cy="{down}" r="6" fill="{colour}"/>'
        return f'{dot}<text x="{across + 10}" y="{down + 18}" fill="{colour}">{label}</text>'

    yield '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 385" font-family="sans-serif">'
    yield "<title>Children's words: right at once, against wrong with no check</title>"
    yield '<rect width="640" height="385" fill="white"/><g font-size="14">'
    for wrong in range(most_wrong + 1):
        yield f'<path d="M{x(wrong)} {_TOP}V{_BOTTOM}" stroke="#ddd"/>'
        yield f'<text x="{x(wrong)}" y="{_BOTTOM + 20}" text-anchor="middle">{wrong}</text>'
    for right in range(least_right, 101, 10):
        yield f'<path d="M{_LEFT} {y(right)}H{_RIGHT}" stroke="#ddd"/>'
        yield f'<text x="{_LEFT - 12}" y="{y(right) + 5}" text-anchor="end">{right}</text>'
    yield '<text x="335" y="375" text-anchor="middle">Wrong, with no check (%)</text>'
    yield '<text transform="translate(20 235) rotate(-90)">Right at once (%)</text>'
    points = [(x(tally.wrong), y(tally.right_at_once)) for tally in ours.values()]
    line = " ".join(f"{across},{down}" for across, down in points)
    yield f'<polyline points="{line}" fill="none" stroke="{_OURS}" stroke-width="2"/>'
    yield from (f'<circle cx="{a}" cy="{down}" r="3" fill="{_OURS}"/>' for a, down in points)
    yield mark(ours[1], "voice-game", _OURS)
    yield mark(stock, "stock loop", _STOCK)
    yield "</g></svg>"


if __name__ == "__main__":
    print(draw(Contenders(), Path(sys.argv[1])))
