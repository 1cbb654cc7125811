"""What the dialogue asks of the world: say this, listen for that, wait so long."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from voice_game.core.events import Event, Slots
from voice_game.core.learnt import Example, LearntVoice


class Cue(StrEnum):
    """A sound that carries state."""

    SPEAK_NOW = "speak_now"
    HEARD = "heard"
    RIGHT = "right"
    WRONG = "wrong"
    RUSTLE = "rustle"
    DOGHOUSE = "doghouse"
    WIN = "win"
    CHIME = "chime"
    SLEEP = "sleep"
    ROCKET = "rocket"
    BANANA = "banana"
    TRUMPET = "trumpet"
    BUBBLES = "bubbles"
    WHISTLE = "whistle"
    JINGLE = "jingle"


PLAYER_CUES = (Cue.ROCKET, Cue.BANANA, Cue.TRUMPET, Cue.BUBBLES, Cue.WHISTLE, Cue.JINGLE)


@dataclass(frozen=True)
class Say:
    """Plain text, never markup: it may hold a name that a family typed."""

    text: str
    robot: str | None = None  # Whose voice it is in, if not the narrator's.


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Sound:
    """A recording that a game brings: "sticks.snap" is its sounds/snap.wav."""

    name: str
    file: Path | None = None  # The dialogue fills this in.

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PieceSound(Sound):
    """What a piece does, such as "dog.poodle". Its file, if any, is the family's own."""

    place: int = 0  # In its list. A piece that is unknown to us gets the stand-in for that place.


Part = Say | Cue | Sound | Pause


def sound_name(sound: Cue | Sound) -> str:
    """As in the `sound` event."""
    return f"cue.{sound}" if isinstance(sound, Cue) else sound.name


@dataclass(frozen=True)
class Delivery:
    speed: float = 1.0  # A multiple of the voice's usual pace.
    volume: float = 1.0  # A gain, from 0 to 1.


@dataclass(frozen=True)
class Entry:
    """One value of a slot, and the ways to say it. The forms are text, never templates."""

    value: str
    forms: tuple[str, ...]


@dataclass(frozen=True)
class SlotList:
    name: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Offer:
    """An answer to the open question, which a child may refer to in her own words."""

    intent: str
    slots: Slots


@dataclass(frozen=True)
class Referents:
    """What her own words may refer to."""

    offers: tuple[Offer, ...] = ()
    listed: tuple[Offer, ...] = ()  # Those that were read out, in that order.
    costly: bool = False  # A wrong answer loses something.
    known: tuple[SlotList, ...] = ()  # Every piece, player and robot, in play or not.
    follows_move: bool = False  # "I meant ..." is about the last move, and not the open question.


@dataclass(frozen=True)
class KnownVoice:
    learnt: LearntVoice
    may_answer: bool = True  # On another's turn, only her commands count.


@dataclass(frozen=True)
class Lesson:
    """A word is being taught, so whatever is said is an attempt at it."""

    words: str
    so_far: tuple[Example, ...] = ()


@dataclass(frozen=True)
class IntentFilter:
    """What may be said now. It never depends on which answer is right."""

    intents: frozenset[str]
    expected: frozenset[str] = frozenset()  # Those that answer the open question.
    lists: tuple[SlotList, ...] = ()
    any_sound: bool = False  # Picking by sound: a noise with no words is an answer too.
    game: str | None = None  # Whose grammar applies, beside the shared one.
    # No template depends on these, so they make no new parser or decoder.
    referents: Referents = field(default=Referents(), compare=False)
    voices: tuple[KnownVoice, ...] = field(default=(), compare=False)
    lesson: Lesson | None = field(default=None, compare=False)
    wants_examples: bool = field(default=False, compare=False)  # Of what is checked.
    talker: str | None = field(default=None, compare=False)  # The id of the child who is asked.
    # Whether she will be heard over the reply, so that it need not wait for the rest of a command.
    barge_in: bool = field(default=True, compare=False)

    @property
    def is_awake(self) -> bool:
        """Asleep, it takes nothing but the one answer, and never asks for that again."""
        return len(self.intents) > 1


@dataclass(frozen=True)
class Turn:
    speech: tuple[Part, ...]
    intent_filter: IntentFilter
    delivery: Delivery = Delivery()
    wait: float | None = None  # Seconds from the end of the speech to TimeUp; None is for ever.


@dataclass(frozen=True)
class Timing:
    """How long the speaker waits, in seconds. config.yaml explains each."""

    nudge: float
    offer_help: float
    sleep: float
    pick: float
    refuse: float
    take_back: float
    reread: float
    computer_pace: float


@dataclass(frozen=True)
class Capabilities:
    """What a front end can do, beyond taking words and giving them."""

    timers: bool = True  # It can speak up after a silence, unasked.
    sounds: bool = True  # It plays and hears sounds that are not words.
    volume: bool = True  # The voice's volume and speed are ours to turn.
    learns: bool = True  # It hears her voice itself, and not only what was made of it.


EVERYTHING = Capabilities()
TYPED = Capabilities(learns=False)
ONLY_WORDS = Capabilities(timers=False, sounds=False, volume=False, learns=False)


class Station(Protocol):
    """A place to hold the conversation: a sound card, a keyboard, a simulated room."""

    def begin(self, turn: Turn) -> None:
        """Drop the last turn, with its speech and its timer, and start this one.

        SpeechEnded follows once, even with nothing to say; then TimeUp, unless another turn
        begins first. TimeUp holds off while somebody is in the middle of an utterance.
        """

    def next_event(self) -> Event:
        """Wait for the next event. When no new turn answers it, the current one goes on."""

    def now(self) -> float:
        """Seconds on a clock that never jumps."""
