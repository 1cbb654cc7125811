"""Simulated children. Each is a seed, which gives the top of a script and then its steps."""

import functools
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import yaml

from voice_game.core.game import chance
from voice_game.core.players import Level
from voice_game.dialogue.content import Content
from voice_game.simulation.signals import NOISES
from voice_game.simulation.talkers import Manner

Data = dict[str, Any]  # Part of a script, as it would be written.

_STEPS = 50
_NAMES = ("Mia", "Leo", "Sam", "Ava", "Zoe", "Max")
_HABITS = {
    "right": 30,
    "wrong": 8,
    "asks": 12,
    "remarks": 8,
    "asides": 8,
    "commands": 14,
    "silence": 7,
    "clap": 4,
    "button": 2,
    "noise": 4,
    "restart": 3,
}
_SILENCES = (3, 12, 30, 100)
_INTERRUPTS = 0.2
_MANNERED = 0.15
_SETS_UP_ALOUD = 0.25
_PICKS_BY_SOUND = 0.15
_UNTIL_ASLEEP = 600  # Seconds, in which a robot has time to win a race first.


@functools.cache
def talk() -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = yaml.safe_load(
        Path(__file__).with_name("talk.yaml").read_bytes()
    )
    return phrases


def top_of(
    seed: int, content: Content, game: str | None, voices: Sequence[str], rooms: Sequence[str]
) -> Data:
    random = chance(seed, "child")
    top: Data = {"seed": seed, "voice": random.choice(voices), "room": random.choice(rooms)}
    name = game or random.choice(list(content.menu))
    if game or random.random() >= _SETS_UP_ALOUD:
        variant = content.menu[name].variant
        names = _NAMES[: random.randint(1, min(variant.max_players, 3))]
        players: list[Data] = [
            {"name": n, "level": random.choice(list(Level)).value} for n in names
        ]
        if random.random() < _PICKS_BY_SOUND:
            players[0]["pick_by_sound"] = True
        top |= {"game": name, "settings": {"players": players}}
    return top


def steps_of(seed: int) -> list[Data]:
    """She wanders, then falls silent, then wakes it and plays a game out."""
    random = chance(seed, "steps")
    weights = [weight * random.uniform(0.3, 1.7) for weight in _HABITS.values()]
    wandering = [_step(habit, random) for habit in random.choices(list(_HABITS), weights, k=_STEPS)]
    silence = {"silence": _UNTIL_ASLEEP, "expect": {"state": "asleep"}}
    return [*wandering, silence, {"autoplay": "words"}]


def _step(habit: str, random: Random) -> Data:
    if habit == "silence":
        return {"silence": random.choice(_SILENCES)}
    step: Data
    if habit in ("clap", "button", "restart"):
        step = {habit: True}
    elif habit == "noise":
        step = {"noise": random.choice(list(NOISES))}
    else:
        step = {"say": random.choice(talk()[habit])} if habit in talk() else {"answer": habit}
        if random.random() < _MANNERED:
            step["manner"] = random.choice(list(Manner)).value
    if random.random() < _INTERRUPTS:
        step["interrupt"] = {"after": round(random.uniform(0.2, 4), 1)}
    return step
