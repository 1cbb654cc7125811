"""Simulated games: length, wins by seat, blocks and ties, shortcuts, computers and lost words.

Each kind of game is played 2,000 times on the rules, from fixed seeds, by two computers of normal
strength: they play Doggone at random and slip on 22% of Cadomino cards. A turn is a domino, a
missed turn or a call. Blocks and ties in Doggone and its Challenge are also counted with three and
four players, and their targets apply to all 6,000 games. Spoken minutes are the median turns times
the seconds a turn that the default voice takes, with sounds and pauses but no thinking time, over
ten games of two simulated children through the real dialogue.

Rules of thumb (the first or last animal named, the nth animal of the card's colour, the one in the
same place as the start animal) are tried on 20,000 cards a level; the baseline is one in the number
of chains. The strongest and weakest computers meet 2,000 times in each kind, seats swapped, with a
tie as half a win. A clear lead is 55%, which is over four standard errors above an even match.

The simulated children answer by text through the real grammar and dialogue. In Cadomino they are
right three times in four and, in a race, call after a median of ten seconds of silence. These are
assumptions: no real child was measured. One child races a computer of her level 200 times a level.
Then half of her utterances are lost, in 1,000 games of Cadomino in turns and 100 of each Doggone
game, seats swapped. She repeats herself when asked, and then picks by sound. The baseline is her
equal, who is always heard. Choices are seeded by seat, so exactly 50% means that she lost nothing.
"""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from voice_game.benchmarks.figure import Figure

_GAMES, _QUICK_GAMES = 2000, 200
_WORKERS = 2  # Nothing here is timed, so the parts may share the machine.


def run(quick: bool) -> list[Figure]:
    from voice_game.benchmarks.games.figures import measurements

    with ProcessPoolExecutor(_WORKERS, get_context("spawn")) as pool:
        running = [pool.submit(part) for part in measurements(_QUICK_GAMES if quick else _GAMES)]
        return [figure for part in running for figure in part.result()]
