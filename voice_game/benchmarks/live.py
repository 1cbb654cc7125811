"""Live play: its start, its size, and how soon it is back after a fault.

Each figure is of the unmodified `voice-game play`, on a virtual sound card, with the default voice.

The first word is timed from starting the process to the first sound at the speaker, in a game of
Cadomino that opens with a word. The baseline is a Python process that imports Vosk and loads the
same model. They take turns, after one run of each to warm the disk cache, and the medians are
compared. The model is still loading when the first word is spoken.

Memory is the peak resident size of the process, plus that of its helpers with their shared pages
counted again, after a card has been read and called with echo in the room. The whole limit of the
speech cache is added, since a long session fills it. The baseline is the same Vosk process.

Recovery is from the device's return to the first sound of the question being put again. The
slowest of the repeats is given.
"""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from voice_game.benchmarks.figure import Figure
from voice_game.benchmarks.rigs.live_play import LivePlay, private_environment
from voice_game.benchmarks.rigs.sound_card import Capture, VirtualSoundCard
from voice_game.benchmarks.rigs.usage import helpers_megabytes, usage_of
from voice_game.core.errors import UserError
from voice_game.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.settings.loading import load_settings
from voice_game.settings.schema import Settings

_CADOMINO = ("--game", "cadomino", "--players", "Mia", "--computers", "0", "--seed", "1")
_DOGGONE = ("--game", "doggone", "--players", "Mia,Leo", "--seed", "1")
_LOAD_VOSK = (
    "import sys, vosk; vosk.SetLogLevel(-1); model = vosk.Model(sys.argv[1]);"
    "print(flush=True); sys.stdin.read()"
)
_PATIENCE = 30.0  # Seconds.
_OUTAGE = 2.5

_Fault = Callable[[VirtualSoundCard, LivePlay], None]  # Returns as the device comes back.


def run(quick: bool) -> list[Figure]:
    model = _model()
    runs = [(_first_word(model), _vosk_alone(model)) for _ in range(2 if quick else 10)][1:]
    ours = statistics.median(seconds for seconds, _ in runs)
    theirs = statistics.median(seconds for _, (seconds, _) in runs)
    return [
        Figure("First word", ours, "s", at_most=1.5 * theirs, baseline=theirs),
        Figure("Resident in play", megabytes(), "MB", at_most=300, baseline=runs[0][1][1]),
        *_recoveries(model, repeats=1 if quick else 2),
    ]


def _model() -> Path:
    if (model := local_vosk_model(load_settings())) is None:
        raise UserError("this benchmark needs a Vosk model.", HOW_TO_GET_VOSK)
    return model


@contextlib.contextmanager
def _playing(
    model: Path, arguments: tuple[str, ...], echo_ms: int | None = None, state: Path | None = None
) -> Iterator[tuple[VirtualSoundCard, LivePlay]]:
    with tempfile.TemporaryDirectory() as folder, VirtualSoundCard(echo_ms=echo_ms) as card:
        environment = private_environment(Path(folder), model)
        environment |= {"VOICE_GAME_STATE_DIR": str(state)} if state else {}
        with LivePlay(card, arguments, environment=environment) as game:
            yield card, game


def _first_word(model: Path) -> float:
    with _playing(model, _CADOMINO) as (card, game), card.recording() as speaker:
        return _next_sound(speaker) - game.started


def _vosk_alone(model: Path) -> tuple[float, float]:
    """Seconds to load, and peak megabytes."""
    started, command = time.monotonic(), [sys.executable, "-c", _LOAD_VOSK, str(model)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        return time.monotonic() - started, usage_of(process.pid).peak_megabytes


def megabytes(players: Sequence[str] = ("Mia",), state: Path | None = None) -> float:
    arguments = (*_CADOMINO, "--players", ",".join(players))
    with _playing(_model(), arguments, echo_ms=60, state=state) as (_, game):
        game.answer(game.expect("prompt")["choices"][0])
        game.expect("prompt")
        pid = game.process.pid
        return usage_of(pid).peak_megabytes + helpers_megabytes(pid) + Settings().voice.cache_mb


def _recoveries(model: Path, repeats: int) -> Iterator[Figure]:
    faults: dict[str, _Fault] = {
        "the sound server is restarted": _restart,
        "the sound server thaws": _freeze,
        "the microphone is plugged in": _unplug,
        "the microphone is unmuted": _mute,
    }
    with _playing(model, _DOGGONE) as (card, game):
        game.expect("prompt")
        for name, fault in faults.items():
            slowest = max(_recovery(card, game, fault) for _ in range(repeats))
            yield Figure(f"Back after {name}", slowest, "s", at_most=5)


def _recovery(card: VirtualSoundCard, game: LivePlay, fault: _Fault) -> float:
    fault(card, game)
    returned = time.monotonic()
    with card.recording() as speaker:
        asked_again = game.expect("say")["at"]
        return _next_sound(speaker, since=asked_again) - returned


def _restart(card: VirtualSoundCard, game: LivePlay) -> None:
    card.kill()
    time.sleep(_OUTAGE)
    game.catch_up()
    card.start()


def _freeze(card: VirtualSoundCard, game: LivePlay) -> None:
    with card.frozen():
        time.sleep(_OUTAGE)
        game.catch_up()


def _unplug(card: VirtualSoundCard, game: LivePlay) -> None:
    card.unplug_microphone()
    _hear_out_the_notice(game)
    card.plug_in_microphone()


def _mute(card: VirtualSoundCard, game: LivePlay) -> None:
    card.mute_microphone(True)
    _hear_out_the_notice(game)
    card.mute_microphone(False)


def _hear_out_the_notice(game: LivePlay) -> None:
    game.expect("say", saying="microphone")
    game.expect("prompt")


def _next_sound(speaker: Capture, since: float = 0.0) -> float:
    deadline = time.monotonic() + _PATIENCE
    while not (sounds := speaker.sounds(since)):
        if time.monotonic() > deadline:
            raise UserError("the speaker stayed silent.", "Run: voice-game doctor")
        time.sleep(0.1)
    return sounds[0]
