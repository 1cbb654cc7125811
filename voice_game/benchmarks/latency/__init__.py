"""From the end of a player's speech to the first word of the reply, on a virtual sound card.

The unmodified `voice-game play` is on a private sound server. Synthetic voices play whole games of
each kind from a first start, until they have given 200 answers: the set-up, every move, and every
check. They use the words that the speaker teaches, and make half of their moves as "play spotted
dog" or "found it". Speech is quickened to shorten the run, and each waits for its question.

Both sides of the card are recorded, so every buffer counts. The time runs from the call's last
sound to the reply's first word; a cue is known by its waveform and passed over. A call counts as
slower than any other if it is not understood, if it has no reply in three seconds, or if its reply
opens with a piece's sound.

The baseline gets each call straight afterwards, on a card of its own. It is Vosk's usual
microphone loop, with the same phrases as its grammar, Vosk's own end of utterance, and a two-word
reply rendered on demand by the default voice.

Calls that land on the narration are timed apart, in a Cadomino race. For those, the time from the
call's first sound to the narration's last is given too.
"""

import math
from collections.abc import Sequence

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.latency.games import Answer, time_whole_games
from voice_game.benchmarks.latency.programs import race_in_play
from voice_game.benchmarks.latency.stopwatch import open_stopwatch, percentile, time_a_race

_ANSWERS, _FEW_ANSWERS = 200, 12


def run(quick: bool) -> list[Figure]:
    answers = time_whole_games(_FEW_ANSWERS if quick else _ANSWERS, whole=not quick)
    with open_stopwatch() as stopwatch, race_in_play(stopwatch.card) as game:
        over = [each for each in time_a_race(stopwatch, game, quick) if each.stopped]
    complete = [each for each in answers if not each.call.is_half]
    halves = [each for each in answers if each.call.is_half]
    stops = [each.stopped for each in over]
    ours, stock = (sum(map(math.isinf, side)) for side in _sides(answers))
    return [
        against_stock(f"{len(complete)} complete commands, median", complete, 50, share=0.25),
        against_stock(f"{len(halves)} that may go on, median", halves, 50, share=0.4),
        against_stock(f"All {len(answers)}, 95th percentile", answers, 95, share=0.5),
        Figure("Of those, unanswered", ours, baseline=stock),
        Figure("Over narration: reply, median", percentile([e.replied for e in over], 50), "s"),
        Figure("Narration stops, median", percentile(stops, 50), "s", at_most=0.3),
        Figure("Narration stops, 90th percentile", percentile(stops, 90), "s", at_most=0.3),
    ]


def against_stock(name: str, answers: Sequence[Answer], rank: int, *, share: float) -> Figure:
    value, baseline = (percentile(side, rank) for side in _sides(answers))
    return Figure(name, value, "s", at_most=share * baseline, baseline=baseline)


def _sides(answers: Sequence[Answer]) -> tuple[list[float], list[float]]:
    return [each.ours for each in answers], [each.stock for each in answers]
