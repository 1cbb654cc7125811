"""Hearing: commands in simulated rooms or, given a manifest, real people's words, talk and noise.

The baseline hears the same audio. It is Vosk's usual loop with the model's own settings: the same
phrases and `[unk]` as its grammar, its own end of utterance, and our parser on each result.

With no manifest, nine synthetic voices name every animal, dog and bone in a whole command, from
3 m away in a room that rings for 0.4 s, over pink noise 10 dB down. From 1 m in a quiet room, they
then give commands with a 1.2 s pause inside, and commands over talk that is 10 dB down. Last, they
take turns to say look-alikes.tsv, and the `free_speech` benchmark's utterances, whose baseline is
the same words typed. Both lists are model-written, and nothing was fitted or tuned on them.

With a manifest, only the quarter of the speakers who are held out are scored, by a hash of their
names. A set of under 200 recordings is scored whole. Numbers are heard at "How many players?", and
yes and no at a yes-or-no question. Children's are then heard through each impulse response in a
folder `rooms` beside the manifest, or else from 3 m in a simulated room that rings for 0.7 s; and
three more times there, over pink noise 15 dB down. The files of talk and noise are shared among
eight kinds of question. Each is heard just after its question, which is when a false alarm is
likeliest; and then each share runs on, end to end.
"""

from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing import recorded, simulated
from voice_game.benchmarks.hearing.contenders import Contenders
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.core.errors import Location
from voice_game.simulation.voices import VOICES

_QUICK_RECORDINGS = 60
_QUICK_STRIDE = 20


def run(quick: bool, manifest: Path | None = None) -> list[Figure]:
    return _simulated(quick) if manifest is None else _recorded(quick, manifest)


def _simulated(quick: bool) -> list[Figure]:
    contenders = Contenders()
    voices, stride = (VOICES[:1], _QUICK_STRIDE) if quick else (VOICES, 1)
    return [
        *simulated.command_figures(contenders, voices),
        *simulated.look_alike_figures(contenders, simulated.spoken_look_alikes(voices, stride)),
        *simulated.own_word_figures(contenders, voices, stride),
    ]


def _recorded(quick: bool, manifest: Path) -> list[Figure]:
    recordings = held_out(read_manifest(manifest))
    if quick:
        recordings = recordings[:: max(len(recordings) // _QUICK_RECORDINGS, 1)]
    contenders = Contenders()
    figures = [
        *recorded.word_figures(contenders, recordings, recorded.rooms_beside(manifest)),
        *recorded.talk_figures(contenders, recordings),
    ]
    if not figures:
        raise Location(manifest).error(
            "nothing here can be scored.", "Add numbers, yes, no or chatter."
        )
    return figures
