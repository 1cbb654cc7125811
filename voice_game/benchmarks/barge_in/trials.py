"""The two trials: calls over a card's reading, and typed games in which only the speaker talks."""

import functools
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from voice_game.app.assembly import open_dialogue
from voice_game.app.loop import Loop
from voice_game.app.text import intent_filter_at
from voice_game.audio.samples import RATE
from voice_game.benchmarks.barge_in.rig import Rig, shared_parts
from voice_game.core.events import Audible, Command, Understood
from voice_game.core.request import Request
from voice_game.core.turn import Cue, IntentFilter, Say, Turn
from voice_game.language.text import hear_text
from voice_game.simulation.voices import VOICES, synthetic_voice
from voice_game.storage.saves import NoSaves

_ANSWER_WAIT = 2.0  # Seconds after the end of a call.
_VERDICT = 2.0  # No game begins a card sooner, when a call could still be a repeat of the last.
_DOMINOES = 6

_GAMES = ("cadomino", "doggone")
_ASIDES = ("help", "repeat", "what's the score", "louder", "quieter", "faster", "slower")
_ASIDE_SHARE = 0.3
_LONGEST_GAME = 150.0  # Seconds, like the next.
_THINKING = (0.2, 2.5)
_STRIDE = 5  # Ticks.


@dataclass(frozen=True)
class Call:
    heard: bool  # With or without a check.
    at_once: bool
    stopped: float  # Seconds from the call's first sound to the speaker's last.


@functools.cache
def race() -> IntentFilter:
    parts = shared_parts()
    return intent_filter_at(parts.content, parts.settings, "cadomino")


def animals() -> list[str]:
    return [e.value for slots in race().lists if slots.name == "animal" for e in slots.entries]


def reading(chance: random.Random) -> Turn:
    """A card, in words that are as near to commands as the narrator ever comes."""
    first, *others = chance.sample(animals(), 1 + 2 * _DOMINOES)
    lines = [f"{a} and {b}." for a, b in zip(others[::2], others[1::2], strict=True)]
    lines.insert(0, f"Start at the {first}. Stop on blue.")
    lines.insert(chance.randrange(4), f"Say found it, {others[-1]}.")
    return Turn((*map(Say, lines), Cue.SPEAK_NOW), race(), shared_parts().delivery)


def calls(rig: Rig, count: int, chance: random.Random) -> Iterator[Call]:
    """Each begins in the middle of a sentence, 1 to 5 seconds into a new card."""
    for _ in range(count):
        rig.begin(reading(chance))
        list(rig.run(chance.uniform(1, 5)))
        while rig.last_sound < rig.now() and rig.duplex.speaking:
            rig.step()
        yield call(rig, chance.choice(animals()), chance.choice(VOICES))
        list(rig.run(_VERDICT))


def call(rig: Rig, animal: str, voice: str) -> Call:
    sound = synthetic_voice(voice).say(f"found it, {animal}")
    started = rig.now()
    rig.hardware.say(sound)
    list(rig.run(len(sound) / RATE))
    stopped = max(rig.last_sound - started, 0)
    events = rig.run(_ANSWER_WAIT)
    first = next((event for event in events if isinstance(event, Understood)), None)
    heard = first is not None and (first.intent, first.slots) == ("found", {"animal": animal})
    return Call(heard, heard and isinstance(first, Command), stopped)


@dataclass
class OwnVoiceCount:
    seconds: float = 0.0
    commands: int = 0  # Sure or not.
    other_sounds: int = 0
    pauses: int = 0


def play_games(rig: Rig, seconds: float, chance: random.Random, tally: OwnVoiceCount) -> None:
    end = rig.now() + seconds
    for game in itertools.cycle(chance.sample(_GAMES, len(_GAMES))):
        if rig.now() >= end:
            break
        _play(rig, game, min(end, rig.now() + _LONGEST_GAME), chance, tally)
    tally.seconds += seconds


def _play(rig: Rig, game: str, end: float, chance: random.Random, tally: OwnVoiceCount) -> None:
    content, settings = shared_parts().content, shared_parts().settings
    request = Request(game, ("Mia",), seed=chance.getrandbits(32))
    dialogue = open_dialogue(content, settings, request, NoSaves())
    loop = Loop(dialogue, rig, NoSaves(), lambda _: None)
    loop.start()
    answer_at = None
    while rig.now() < end and dialogue.playing:
        was_held = rig.duplex.giving_way
        for event in rig.step(_STRIDE):
            if isinstance(event, Understood):
                tally.commands += 1
            elif isinstance(event, Audible):
                tally.other_sounds += 1
            else:
                loop.handle(event)
        tally.pauses += rig.duplex.giving_way and not was_held
        if dialogue.prompt is None:
            answer_at = None
        elif answer_at is None:
            answer_at = rig.now() + chance.uniform(*_THINKING)
        elif rig.now() >= answer_at:
            choices = dialogue.prompt.choices
            text = chance.choice(choices if choices and chance.random() > _ASIDE_SHARE else _ASIDES)
            loop.handle(hear_text(content.grammar, dialogue.intent_filter, text))
            answer_at = None
