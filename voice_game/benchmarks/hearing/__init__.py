"""Hearing: commands in simulated rooms or, given a manifest, real people's words, talk and noise.

The baseline hears the same audio. It is Vosk's usual loop with the model's own settings: the same
phrases and `[unk]` as its grammar, its own end of utterance, and our parser on each result.

With no manifest, nine synthetic voices name every animal, dog and bone in a whole command, from
3 m away in a room that rings for 0.4 s, over pink noise 10 dB down. They then give commands with a
1.2 s pause inside, from 1 m in a quiet room.

With a manifest, speakers are split in two by a hash of their names, and only the half that is
held out is scored. Numbers are heard at "How many players?", and yes and no at a yes-or-no
question. Talk and noise are heard in a race, on a Doggone turn and asleep, each file just after a
question, which is when a false alarm is likeliest. A set of under 200 recordings is scored whole.
"""

from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing import figures as recorded
from voice_game.benchmarks.hearing import figures as simulated
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.core.errors import Location
from voice_game.simulation.voices import VOICES

_QUICK_RECORDINGS = 60


def run(quick: bool, manifest: Path | None = None) -> list[Figure]:
    return _simulated(quick) if manifest is None else _recorded(quick, manifest)


def _simulated(quick: bool) -> list[Figure]:
    contenders, voices = Contenders(), VOICES[:1] if quick else VOICES
    return [
        *simulated.far_figures(contenders, voices),
        *simulated.pause_figures(contenders, voices),
    ]


def _recorded(quick: bool, manifest: Path) -> list[Figure]:
    recordings = held_out(read_manifest(manifest))
    if quick:
        recordings = recordings[:: max(len(recordings) // _QUICK_RECORDINGS, 1)]
    contenders = Contenders()
    figures = [
        *recorded.word_figures(contenders, recordings),
        *recorded.talk_figures(contenders, recordings),
    ]
    if not figures:
        raise Location(manifest).error(
            "nothing here can be scored.", "Add numbers, yes, no or chatter."
        )
    return figures
