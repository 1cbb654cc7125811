"""Whole games in which the players type, so that anything heard is the speaker's own voice."""

import itertools
import random
from dataclasses import dataclass

from voice_game.core.events import Clap, Heard
from voice_game.language.typed import hear_text
from voice_game.runtime.assembly import open_dialogue
from voice_game.runtime.loop import Loop
from voice_game.runtime.requests import make_request
from voice_game.runtime.saves import NoSaves
from voice_game.testing.bench.barge_in.rig import Rig, shared_parts

_GAMES = ("cadomino", "doggone")
_ASIDES = ("help", "repeat", "what's the score", "louder", "quieter", "faster", "slower")
_ASIDE_SHARE = 0.3
_LONGEST_GAME = 150.0  # Seconds, like the next.
_THINKING = (0.2, 2.5)
_STRIDE = 5  # Ticks.


@dataclass
class Tally:
    seconds: float = 0.0
    commands: int = 0  # Sure or not.
    other_sounds: int = 0
    pauses: int = 0


def play_games(rig: Rig, seconds: float, chance: random.Random, tally: Tally) -> None:
    end = rig.now() + seconds
    for game in itertools.cycle(chance.sample(_GAMES, len(_GAMES))):
        if rig.now() >= end:
            break
        _play(rig, game, min(end, rig.now() + _LONGEST_GAME), chance, tally)
    tally.seconds += seconds


def _play(rig: Rig, game: str, end: float, chance: random.Random, tally: Tally) -> None:
    content, settings = shared_parts().content, shared_parts().settings
    request = make_request(content, settings, game=game, names=["Mia"], seed=chance.getrandbits(32))
    dialogue = open_dialogue(content, settings, request, NoSaves())
    loop = Loop(dialogue, rig, NoSaves(), lambda _: None)
    loop.start()
    answer_at = None
    while rig.now() < end and dialogue.playing:
        was_held = rig.duplex.giving_way
        for event in rig.step(_STRIDE):
            if isinstance(event, Heard) and event.intent:
                tally.commands += 1
            elif isinstance(event, Heard | Clap):
                tally.other_sounds += 1
            else:
                loop.handle(event)
        tally.pauses += rig.duplex.giving_way and not was_held
        if dialogue.prompt is None:
            answer_at = None
        elif answer_at is None:
            answer_at = rig.now() + chance.uniform(*_THINKING)
        elif rig.now() >= answer_at:
            choices = dialogue.prompt["choices"]
            assert isinstance(choices, list)
            text = chance.choice(choices if choices and chance.random() > _ASIDE_SHARE else _ASIDES)
            loop.handle(hear_text(content.grammar, dialogue.listening, text))
            answer_at = None
