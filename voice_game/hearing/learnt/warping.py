"""Dynamic time warping, of one sequence against many at once.

The libraries that offer it take one pair at a time, or need a compiler's worth of memory.
"""

from collections.abc import Sequence

import numpy as np

from voice_game.audio.samples import Samples

_STRETCHING = 0.05  # What it costs to stay on a row.
_SKIPPING = 0.65  # And to leave out a row at either end of what was said, such as an "um".


def warped_distances(said: Samples, references: Sequence[Samples]) -> Samples:
    """The mean cost along the best path, with Sakoe and Chiba's symmetric steps.

    The cost of a pair of rows is half their squared distance.
    """
    if not references:
        return np.zeros(0, np.float32)
    lengths = np.array([len(each) for each in references])
    order = np.argsort(-lengths, kind="stable")  # So that those which have ended drop off the end.
    rows = np.concatenate(references)
    costs = np.einsum("ij,ij->i", rows, rows)[:, None] / 2 - rows @ said.T
    costs += np.einsum("ij,ij->i", said, said) / 2
    starts, lengths = (np.cumsum(lengths) - lengths)[order], lengths[order]
    skipped = np.arange(len(said), dtype=np.float32)[:, None] * _SKIPPING
    totals, best = np.empty(len(references), np.float32), skipped
    for row in range(lengths[0]):
        going, going_on = (np.count_nonzero(lengths > each) for each in (row, row + 1))
        cost = np.ascontiguousarray(costs[starts[:going] + row].T)
        if row:
            arriving = best[:, :going] + cost + _STRETCHING
            arriving[1:] = np.minimum(arriving[1:], best[:-1, :going] + 2 * cost[1:])
        else:
            arriving = skipped + 2 * cost
        # Staying on this row is a running minimum, once the cost of staying is taken out.
        staying = np.cumsum(cost + _STRETCHING, axis=0)
        best = np.minimum.accumulate(arriving - staying, axis=0) + staying
        ended = (best[:, going_on:] + skipped[::-1]).min(axis=0)
        totals[order[going_on:going]] = ended / (row + 1 + len(said))
    return totals
