"""Players call out in a Cadomino race, while the dominoes are being read."""

import functools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from voice_game.core.events import Heard
from voice_game.core.turn import Cue, Listening, Say, Turn
from voice_game.devices.audio_files import RATE
from voice_game.runtime.assembly import listening_at
from voice_game.testing.bench.barge_in.rig import Rig, shared_parts
from voice_game.testing.voices import VOICES, synthetic_voice

_ANSWER_WAIT = 2.0  # Seconds after the end of a call.
_DOMINOES = 6


@dataclass(frozen=True)
class Call:
    heard: bool
    stopped: float  # Seconds from the call's first sound to the speaker's last.


@functools.cache
def race() -> Listening:
    parts = shared_parts()
    return listening_at(parts.content, parts.settings, "cadomino")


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


def call(rig: Rig, animal: str, voice: str) -> Call:
    sound = synthetic_voice(voice).say(f"found it, {animal}")
    started = rig.now()
    rig.hardware.say(sound)
    list(rig.run(len(sound) / RATE))
    stopped = max(rig.last_sound - started, 0)
    events = rig.run(_ANSWER_WAIT)
    command = next((e for e in events if isinstance(e, Heard) and e.intent), Heard(""))
    return Call((command.intent, command.slots) == ("found", {"animal": animal}), stopped)
