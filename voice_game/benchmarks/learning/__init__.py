"""Learning a voice: how well taught words are heard, and what they cost everybody else.

It takes a manifest in which a few speakers say the digits many times. Everything is heard through
each impulse response in a folder `rooms` beside it, or else from 3 m in a simulated room
that rings for 0.7 s, with pink noise 20 dB down. A speaker's first three sayings of a word teach
it, as `voice-game learn` would, and the rest are scored. The last speaker is held out of the fit,
and is given apart. Each baseline is the same listener with nothing learnt.

One to six are taught as themselves, and heard at "How many players?". Then two sets of four digits
are taught in turn as the four dogs, and heard on a turn of Doggone, as are the other six.

In the last room, with every speaker's words taught at once, nine synthetic voices give the usual
commands. The held-out talk of any other manifest in that folder is heard too, each file just after
a question.

Last, six players have 60 words each, and are all in a race. The time is that from the end of a
call to its verdict, and memory is measured as in `live`.
"""

from dataclasses import replace
from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import read_manifest, split_repeats
from voice_game.benchmarks.hearing.recorded import rooms_beside
from voice_game.benchmarks.learning import costs, taught_words

_NOISE_DB = 20


def run(quick: bool, manifest: Path) -> list[Figure]:
    recordings, contenders, figures = read_manifest(manifest), Contenders(), []
    held = split_repeats(recordings)[1][0].speaker
    for name, quiet in rooms_beside(manifest).items():
        room = replace(quiet, snr_db=_NOISE_DB)
        pupils = taught_words.pupils_in(manifest, recordings, room, quick=quick)
        found = taught_words.figures(contenders, pupils, held)
        figures += [replace(each, name=f"{name.capitalize()}: {each.name}") for each in found]
    return [
        *figures,
        *costs.to_others(contenders, pupils, room, manifest, quick=quick),
        *costs.of_a_full_store(contenders, pupils, quick=quick),
    ]
