"""A synthetic player who keeps a live game going, by ear and with legal moves."""

import contextlib
import random
import time
from dataclasses import dataclass

from voice_game.testing.conversation.autoplayer import chain_of
from voice_game.testing.live_play import LiveGame, Report

_SETTLE = 0.3  # Seconds, in which a prompt that was only a pause is followed by more speech.


@dataclass
class Tally:
    answers: int = 0
    repeated: int = 0  # Answers that had to be confirmed, or said again.


def play_to_the_end(game: LiveGame, chance: random.Random, tally: Tally) -> Report:
    """Answer every prompt from the next one on, and give the `game_over` event."""
    games_before = len(game.of_kind("game_over"))
    while len(endings := game.of_kind("game_over")) == games_before:
        prompt = game.expect("prompt", "game_over")
        time.sleep(_SETTLE)
        if prompt is not game.events[-1] or not prompt.get("choices"):
            continue
        attempts = 2
        with contextlib.suppress(TimeoutError):  # It will offer another way.
            attempts = game.answer(_choose(game, prompt["choices"], chance))
        tally.answers += 1
        tally.repeated += attempts > 1
    return endings[-1]


def _choose(game: LiveGame, choices: list[str], chance: random.Random) -> str:
    tables = game.of_kind("table")
    chain = chain_of(tables[-1]) if tables else []
    right = [choice for animal in reversed(chain) for choice in choices if choice.endswith(animal)]
    return right[0] if right else "yes" if "yes" in choices else chance.choice(choices)
