"""The whole program's CPU in a quiet room, awake and asleep, beside a stock loop's.

The unmodified `voice-game play` is on a virtual sound card whose microphone gets faint pink noise.
Its CPU time, on all its threads, is taken over 20 seconds while it waits for a call, and again
after "stop". The baseline is the stock loop of the `latency` benchmark, in the same noise.
"""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from voice_game.audio.samples import RATE
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.latency.programs import race_in_play, stock_loop
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.benchmarks.rigs.usage import usage_of
from voice_game.simulation.signals import gain, pink_noise

_NOISE_DB = -65
_SETTLING = 4  # Seconds for the speaker to finish, and for the noise to become the room's own.


def run(quick: bool) -> list[Figure]:
    seconds = 4 if quick else 20
    with VirtualSoundCard() as card:
        with race_in_play(card) as game:
            awake = _percent_of_a_core(card, game.process.pid, seconds)
            game.answer("stop")
            game.expect("prompt")
            asleep = _percent_of_a_core(card, game.process.pid, seconds)
        with stock_loop(card, moments=["cadomino"]) as pid:
            stock = _percent_of_a_core(card, pid, seconds)
    return [
        Figure("Share of a core, awake", awake, "%", at_most=0.5 * stock, baseline=stock),
        Figure("Share of a core, asleep", asleep, "%", at_most=0.2 * stock, baseline=stock),
    ]


def _percent_of_a_core(card: VirtualSoundCard, pid: int, seconds: int) -> float:
    noise = pink_noise((_SETTLING + seconds + 1) * RATE, np.random.default_rng(0))
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(card.say, noise * np.float32(gain(_NOISE_DB)))
        time.sleep(_SETTLING)
        before = usage_of(pid).cpu_seconds
        time.sleep(seconds)
        spent = usage_of(pid).cpu_seconds - before
        playing.result()
    return 100 * spent / seconds
