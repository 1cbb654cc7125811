"""What a quiet room costs the whole live process, its audio threads included.

A virtual sound card's microphone gets faint white noise, 60 dB below full scale. The processor time
of the unmodified `voice-game play` is read before and after, once asleep and once awake with a
question open and its nudges put off. The baseline is Vosk's usual microphone loop, with half-second
blocks, a grammar of five phrases and no speaker, on the same card and noise.

Asleep, the sound card is read three times a second. Awake, it is read fifty times a second and the
speaker is kept ready, since that is what a quick answer needs.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from voice_game.core.errors import UserError
from voice_game.devices.audio_files import RATE
from voice_game.runtime.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.runtime.settings import load_settings
from voice_game.testing.bench.figure import Figure
from voice_game.testing.live_play import LivePlay, private_environment
from voice_game.testing.soundcard import VirtualSoundCard
from voice_game.testing.usage import usage_of

_NOISE = 1e-3
_SETTLE = 6  # Seconds.
_PATIENT = "timing: {nudge: 900, offer_help: 900, sleep: 900}"
_STOCK_LOOP = """
import json, queue, sys, sounddevice, vosk
vosk.SetLogLevel(-1)
phrases = json.dumps(["let's play", "found it tiger", "help", "stop", "[unk]"])
recogniser, blocks = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, phrases), queue.Queue()
with sounddevice.RawInputStream(
    16000, 8000, channels=1, dtype="int16", callback=lambda block, *_: blocks.put(bytes(block))
):
    print(flush=True)
    while True:
        ended = recogniser.AcceptWaveform(blocks.get())
        recogniser.Result() if ended else recogniser.PartialResult()
"""


def run(quick: bool) -> list[Figure]:
    model = local_vosk_model(load_settings())
    if model is None:
        raise UserError(f"this benchmark needs a Vosk model. {HOW_TO_GET_VOSK}")
    seconds = 5 if quick else 25
    figures = []
    with VirtualSoundCard() as card, tempfile.TemporaryDirectory() as folder:
        stock = _stock_share(card, model, seconds)
        environment = private_environment(Path(folder), model, _PATIENT)
        for name, arguments in (("asleep", ["--service"]), ("awake", [])):
            with LivePlay(card, arguments, environment=environment) as game:
                game.expect("prompt")
                ours = _share_of_a_core(card, game.process.pid, seconds)
            figures.append(Figure(f"One core, {name}", ours, "%", stock / 4, baseline=stock))
    return figures


def _stock_share(card: VirtualSoundCard, model: Path, seconds: int) -> float:
    command = [sys.executable, "-c", _STOCK_LOOP, str(model)]
    with subprocess.Popen(command, env=card.env, stdout=subprocess.PIPE) as loop:
        try:
            assert loop.stdout
            loop.stdout.readline()
            return _share_of_a_core(card, loop.pid, seconds)
        finally:
            loop.kill()


def _share_of_a_core(card: VirtualSoundCard, pid: int, seconds: int) -> float:
    """The noise is one unbroken sound, so that its start is not mistaken for somebody's."""
    noise = np.random.default_rng(0).normal(0, _NOISE, (_SETTLE + seconds + 1) * RATE)
    with ThreadPoolExecutor() as room:
        room.submit(card.say, noise.astype(np.float32))
        time.sleep(_SETTLE)
        before = usage_of(pid).cpu_seconds
        time.sleep(seconds)
        return 100 * (usage_of(pid).cpu_seconds - before) / seconds
