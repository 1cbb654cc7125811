"""Figures from synthetic voices in simulated rooms."""

import time
from collections.abc import Iterator, Sequence

import numpy as np

from voice_game.devices.audio_files import RATE
from voice_game.hearing.front_end import FRAME
from voice_game.hearing.listener import Listener
from voice_game.hearing.recognisers.interface import to_pcm
from voice_game.testing.bench.figure import Figure
from voice_game.testing.bench.hearing.ears import STOCK_BLOCK, Ears
from voice_game.testing.bench.hearing.tally import Tally
from voice_game.testing.bench.hearing.trials import bones, calls, in_room, paused, plays
from voice_game.testing.room import Room
from voice_game.testing.signals import gain, pink_noise

# No tuning was done with these seeds.
_FAR = Room(distance=3, rt60=0.4, snr_db=10, seed=11)
_NEAR = Room(distance=1, rt60=0.3, snr_db=30, seed=12)
_QUIET_ROOM_DB = -60
_QUIET_SECONDS = 60


def far_figures(ears: Ears, voices: Sequence[str]) -> Iterator[Figure]:
    pieces = ears.content.pieces
    trials = list(in_room([*calls(pieces), *plays(pieces), *bones(pieces)], voices, _FAR))
    ours, stock = Tally(ears.ours(), trials), Tally(ears.stock, trials)
    name = "Far, noisy commands"
    yield Figure(name, len(trials))
    yield Figure(f"{name} right, counting a check", ours.right, "%", None, 95, stock.right)
    yield Figure(f"{name} wrong, with no check", ours.wrong, "%", 1, None, stock.wrong)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)
    for (said, heard), count in ours.confusions().most_common():
        yield Figure(f"Far and noisy, {said} taken for {heard}", count)


def pause_figures(ears: Ears, voices: Sequence[str]) -> Iterator[Figure]:
    trials = list(in_room(paused(ears.content.pieces), voices, _NEAR))
    ours, stock = Tally(ears.ours(), trials), Tally(ears.stock, trials)
    name = "Commands with a pause inside"
    yield Figure(name, len(trials))
    yield Figure(f"{name} right, counting a check", ours.right, "%", None, 95, stock.right)
    yield Figure(f"{name} checked", ours.checked, "%", baseline=stock.checked)


def quiet_room_figures(ears: Ears) -> Iterator[Figure]:
    room = pink_noise(_QUIET_SECONDS * RATE, np.random.default_rng(0)) * gain(_QUIET_ROOM_DB)
    for moment, state in (("cadomino", "awake"), ("asleep", "asleep")):
        listener = Listener(ears.content.grammar, ears.recogniser)
        listener.listen(ears.listening(moment))
        stock = ears.stock_recogniser(moment)
        spent = np.zeros(2)
        for second, samples in enumerate(room.reshape(-1, RATE)):
            started = time.process_time()
            for frame in samples.reshape(-1, FRAME):
                listener.feed(frame)
            between = time.process_time()
            for block in samples.reshape(-1, STOCK_BLOCK):
                if stock.AcceptWaveform(to_pcm(block)):
                    stock.Result()
            if second:  # In the first, both meet the room.
                spent += (between - started, time.process_time() - between)
        stock.FinalResult()
        ours, theirs = (100 * spent / (_QUIET_SECONDS - 1)).tolist()
        yield Figure(
            f"Listening in a quiet room, {state}", ours, "% of a core", theirs / 4, None, theirs
        )
