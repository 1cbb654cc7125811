"""A whole live game on one core that three busy processes share, as a stand-in for a slow Pi.

The unmodified `voice-game play` and three endless loops are confined to one core, at the same
priority. The virtual sound card, which has echo, and the synthetic player run on any core. The
game is Doggone against a computer, with quick speech so that it takes about two minutes.

A gap is found from outside: each sentence that was not interrupted is rendered again, and its
first and last quarter of a second are located in a recording of the speaker. They lie further
apart than they should if the output ran dry in between. A sound server keeps late microphone
samples for us, so loss there is counted from the program's own log, which reports overflows.

Replies are then timed as in `bench latency`, over one more game, with the stock loop on that core.
"""

import contextlib
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from voice_game.audio.resampling import resample
from voice_game.audio.samples import RATE, SPEAKER_RATE, Samples
from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.latency import against_stock
from voice_game.benchmarks.latency.games import SPEED, time_whole_games
from voice_game.benchmarks.latency.programs import model
from voice_game.benchmarks.rigs.live_play import (
    AnswerCount,
    LivePlay,
    Report,
    play_to_the_end,
    private_environment,
)
from voice_game.benchmarks.rigs.sound_card import Capture, VirtualSoundCard
from voice_game.core.turn import Delivery, Say
from voice_game.simulation.signals import convolve
from voice_game.speaking.renderer import Renderer
from voice_game.speaking.text import sentences
from voice_game.speaking.voices import espeak_voice

_GAME = ("--game", "doggone", "--players", "Mia", "--seed", "1")
_ANSWERS = 20  # At least, since a game is played to its end.
_BUSY_PROCESSES = 3
_END = RATE // 4  # Samples.
_LEEWAY = RATE // 500
_LIKENESS = 0.8
_LONGEST_TURN = 30 * RATE


def run(quick: bool) -> list[Figure]:
    """A quick run stops at the first question."""
    with _crowded_core() as under:
        return [*_game_with_echo(under, quick), *([] if quick else _replies(under))]


@contextlib.contextmanager
def _crowded_core() -> Iterator[Sequence[str]]:
    """Gives the command that runs another on it."""
    one_core = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0))))
    with contextlib.ExitStack() as stack:
        for _ in range(_BUSY_PROCESSES):
            loop = [*one_core, sys.executable, "-c", "while True: pass"]
            stack.callback(stack.enter_context(subprocess.Popen(loop)).kill)
        yield one_core


def _game_with_echo(under: Sequence[str], quick: bool) -> list[Figure]:
    tally = AnswerCount()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = private_environment(folder, model(), f"voice: {{speed: {SPEED}}}")
        card = stack.enter_context(VirtualSoundCard(echo_ms=60))
        speaker = stack.enter_context(card.recording())
        game = stack.enter_context(LivePlay(card, _GAME, environment=environment, under=under))
        if quick:
            game.expect("prompt")
        else:
            play_to_the_end(game, random.Random(1), tally)
    stretches = [s for said in game.of_kind("say") for s in stretches_of(said, speaker)]
    return [
        Figure("Games finished", len(game.of_kind("game_over")), at_least=None if quick else 1),
        Figure("Sentences checked", len(stretches), at_least=1),
        Figure("Sentences with a gap", sum(abs(s) > _LEEWAY for s in stretches), at_most=0),
        Figure("Losses logged", sum("sound was lost" in line for line in game.log), at_most=0),
        Figure("Answers", tally.answers),
        Figure("Answers confirmed or repeated", tally.repeated),
    ]


def _replies(under: Sequence[str]) -> list[Figure]:
    answers = time_whole_games(_ANSWERS, under=under)
    return [
        against_stock(f"Reply to {len(answers)} answers, median", answers, 50, share=0.5),
        against_stock("Reply, 95th percentile", answers, 95, share=0.5),
    ]


def stretches_of(said: Report, speaker: Capture) -> list[int]:
    """By how many samples each sentence came out longer than it is."""
    renderer, heard = Renderer(espeak_voice()), speaker.samples(said["at"])[:_LONGEST_TURN]
    stretches = []
    for text in sentences(said["text"]):
        (sound,) = renderer.chunks(Say(text), Delivery(SPEED))
        sound = resample(sound, SPEAKER_RATE)
        if len(sound) < 2 * _END or (start := _first_place(sound[:_END], heard)) is None:
            continue
        due = start + len(sound) - _END
        near = heard[due - _LEEWAY : due + RATE]
        if (end := _first_place(sound[-_END:], near)) is not None:
            stretches.append(end - _LEEWAY)
    return stretches


def _first_place(piece: Samples, within: Samples) -> int | None:
    if len(within) < len(piece):
        return None
    products = convolve(within, piece[::-1])[len(piece) - 1 : len(within)]
    energy = np.cumsum(np.square(np.pad(within, (1, 0)), dtype=np.float64))
    energies = energy[len(piece) :] - energy[: -len(piece)]
    likeness = products / np.sqrt((energies + 1e-3) * np.sum(piece**2))
    best = likeness.max()
    return int(np.argmax(likeness > 0.98 * best)) if best > _LIKENESS else None
