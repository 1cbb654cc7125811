"""Whether the room plays a child's game for her, while nobody is there.

A game of Doggone is left alone in a room whose sounds are 12 dB below a player's voice. When the
speaker falls asleep, another game is begun with other sounds, until it has been awake for an hour.
The games alternate between a child who picks by sound and two who do not. The sounds are the
synthetic grown-ups' talk or, given a manifest, its held-out recordings, one to a game and over and
over. The baseline is the time to fall asleep in a silent room.
"""

import itertools
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.hearing.corpus import held_out, read_manifest
from voice_game.core.errors import Location
from voice_game.core.request import Request
from voice_game.settings.loading import load_settings
from voice_game.settings.schema import PlayerSettings, Settings
from voice_game.simulation.engine import Engine, Opening
from voice_game.simulation.parts import open_parts
from voice_game.simulation.room import Room

_BELOW_DB = 12
_PATIENCE = 600  # Seconds after which a speaker that is still awake is taken never to sleep.
_STEP = 5
_PICKER = PlayerSettings(name="Mia", age=4, pick_by_sound=True)


class _Vigil(NamedTuple):
    seconds: float
    moves: int
    slept: bool


def run(quick: bool, manifest: Path | None = None) -> list[Figure]:
    vigils: list[_Vigil] = []
    for seed, room in enumerate(_rooms(manifest)):
        vigils += [
            _left_alone(replace(room, seed=seed), picks=p) for p in (True, False)[: 2 - quick]
        ]
        if quick or sum(each.seconds for each in vigils) >= 3600:
            break
    silent = max(_left_alone(Room(), picks=picks).seconds for picks in (True, False))
    seconds = [each.seconds for each in vigils]
    return [
        Figure("Games left alone", len(vigils)),
        Figure("Time awake", sum(seconds) / 60, "min"),
        Figure("Moves that nobody made", sum(each.moves for each in vigils), at_most=0),
        Figure("Games in which it stayed awake", sum(not v.slept for v in vigils), at_most=0),
        Figure("Time to fall asleep, median", statistics.median(seconds), "s", baseline=silent),
        Figure("The longest", max(seconds), "s"),
    ]


def _rooms(manifest: Path | None) -> Iterator[Room]:
    if manifest is None:
        return itertools.repeat(Room(talk_db=_BELOW_DB))
    sounds = [r.path for r in held_out(read_manifest(manifest)) if not r.text]
    if not sounds:
        raise Location(manifest).error("there is no noise or chatter here.", "Add some.")
    return (Room(background=path, background_db=_BELOW_DB) for path in itertools.cycle(sounds))


def _left_alone(room: Room, *, picks: bool) -> _Vigil:
    settings = Settings(model=load_settings().model, players=(_PICKER,) if picks else ())
    request = Request("doggone", ("Mia",) if picks else ("Mia", "Leo"), seed=room.seed)
    engine = Engine(open_parts(settings), Opening(request, room=room), lambda _: None)
    moves = engine.start().moves
    while not (slept := engine.dialogue.asleep) and engine.seconds < _PATIENCE:
        moves += engine.stay_silent(_STEP).moves
    engine.close()
    return _Vigil(engine.seconds, moves, slept)
