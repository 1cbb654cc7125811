"""Players who answer in the words that the speaker teaches, from "How many players?" to the end."""

import itertools
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from voice_game.simulation.answers import best_of
from voice_game.simulation.voices import VOICES

_GAMES = ("match the dogs", "find the presents", "match the bones", "the dog challenge")
_AGES = (("five", "eight"), ("eight", "seven"), ("five",), ("seven", "five"), ("eight",))
_IN_FULL = 0.5  # How often a call or a move is made in one breath.
_HALF = re.compile(r"found it|play .+?(?= and | on |$)")


class Call(NamedTuple):
    text: str
    is_half: bool = False  # "Play spotted dog" or "found it", which may go on.


class Sitting:
    """One game, from a first start."""

    def __init__(self, seed: int, voice: str, game: str, ages: Sequence[str]) -> None:
        self.seed, self.voice = seed, voice
        self._game, self._ages = game, itertools.cycle(ages)
        self._count = ("one", "two")[len(ages) - 1]
        self._chance = random.Random(seed)

    def call(self, state: str, choices: Sequence[str], table: Mapping[str, Any]) -> Call:
        question = state.rpartition(".")[2]
        if question == "age":
            return Call(next(self._ages))
        wishes = {"player-count": self._count, "which-game": self._game, "was-it": "yes"}
        wish = wishes.get(question, "yes" if state.startswith("repair.check") else "no")
        if question == "which-animal":
            choices = [choice.removeprefix("found it ") for choice in choices]
        shuffled = self._chance.sample(choices, len(choices))
        text = best_of(choices if question == "name" else shuffled, table, [wish])
        if (half := _HALF.match(text)) and self._chance.random() >= _IN_FULL:
            return Call(half[0], is_half=True)
        return Call(text)


def sittings() -> Iterator[Sitting]:
    """The voices, games and ages each take turns."""
    plans = zip(
        *(itertools.cycle(VOICES), itertools.cycle(_GAMES), itertools.cycle(_AGES)), strict=True
    )
    return (Sitting(seed, *plan) for seed, plan in enumerate(plans, 1))
