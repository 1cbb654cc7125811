"""The two programs that are compared, each in a process of its own on a virtual sound card."""

import contextlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from voice_game.app.plugins import load_content
from voice_game.app.text import intent_filter_at
from voice_game.benchmarks.rigs.live_play import LivePlay
from voice_game.benchmarks.rigs.sound_card import VirtualSoundCard
from voice_game.core.errors import UserError
from voice_game.hearing.recognisers import UNKNOWN
from voice_game.language.cover import cover
from voice_game.models.choice import HOW_TO_GET_VOSK, local_vosk_model
from voice_game.settings.loading import default_settings, load_settings

_GAME = ("--game", "cadomino", "--players", "Mia,Leo", "--seed", "1")
_MOMENTS = ("player-count", "yes-no", "cadomino", "doggone", "super-woof")
_NO_REMINDERS = "timing: {nudge: 40, offer_help: 60}"


@contextlib.contextmanager
def race_in_play(
    card: VirtualSoundCard, more_settings: str = "", state: Path | None = None
) -> Iterator[LivePlay]:
    """The unmodified `voice-game play`, once it has read its first card."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "config.yaml")
        settings.write_text(f"{_NO_REMINDERS}\n{more_settings}")
        environment = {
            "VOICE_GAME_CONFIG": str(settings),
            "VOICE_GAME_MODEL": str(model()),
            "VOICE_GAME_STATE_DIR": str(state or folder),
        }
        with LivePlay(card, _GAME, environment=environment) as game:
            game.expect("prompt")
            yield game


@contextlib.contextmanager
def stock_loop(
    card: VirtualSoundCard, under: Sequence[str] = (), moments: Sequence[str] = _MOMENTS
) -> Iterator[int]:
    """Gives its process id, once it is listening."""
    with tempfile.TemporaryDirectory() as folder:
        grammar = Path(folder, "grammar.json")
        grammar.write_text(json.dumps([*_phrases(moments), UNKNOWN]))
        command = [sys.executable, "-P", "-m", f"{__package__}.stock", str(model()), str(grammar)]
        with subprocess.Popen([*under, *command], env=card.env, stdout=subprocess.PIPE) as process:
            try:
                if not (process.stdout and process.stdout.readline()):
                    raise UserError(
                        "the stock loop would not start.", "See its own message, above."
                    )
                yield process.pid
            finally:
                process.kill()


def model() -> Path:
    folder = local_vosk_model(load_settings())
    if folder is None:
        raise UserError("no Vosk model is installed.", HOW_TO_GET_VOSK)
    return folder


def _phrases(moments: Sequence[str]) -> list[str]:
    settings = default_settings()
    content, phrases = load_content(settings), list[str]()
    for moment in moments:
        parser = content.grammar.parser(intent_filter_at(content, settings, moment))
        covers = (words for steps in parser.starts.values() for words in cover(steps, parser.lists))
        phrases += (
            " ".join(each) for each in covers if parser.language.typed_only.isdisjoint(each)
        )
    return [*dict.fromkeys(phrases)]
