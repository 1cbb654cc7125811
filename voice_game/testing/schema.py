"""The script format. Scripts are kept for years, so keys may be added but never changed."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from voice_game.core.errors import UserError, quoted
from voice_game.core.players import Level
from voice_game.settings.names import clean_name, first_repeat, repeat_fault
from voice_game.settings.schema import Settings
from voice_game.settings.tree import BadValueError, FaultError
from voice_game.settings.validation import Section, suggest
from voice_game.settings.values import (
    CASELESS,
    COMMA_SEPARATED,
    Flag,
    Fraction,
    Number,
    Seconds,
    WholeNumber,
    split_list,
)
from voice_game.simulation.microphone import Channel
from voice_game.simulation.room import Room
from voice_game.storage.script_format import FORMAT
from voice_game.testing.steps import ONE_OR_MORE, Decibels, Each, Step, as_list
from voice_game.testing.taught import TaughtWord

NO_ROOM = "none"
ROOMS: dict[str, dict[str, float]] = {
    NO_ROOM: {},
    "quiet": {"distance": 1, "rt60": 0.3, "snr_db": 30},
    "noisy": {"distance": 3, "rt60": 0.4, "snr_db": 10},
    "chatty": {"distance": 1, "rt60": 0.3, "snr_db": 30, "talk_db": 20},
    "echo": {"distance": 1, "rt60": 0.3, "snr_db": 30, "echo_db": 0},
}

MAX_RUNS = 1000

_RANGE = re.compile(r"(\d{1,9}) *(?:to|-|\u2013|\.\.+) *(\d{1,9})")
_FILES = ("response", "background")
_File = Annotated[str, Field(min_length=1)]


class RoomSpec(Section):
    name: Annotated[str, Field(max_length=60)] | None = None
    distance: Annotated[Number, Field(ge=0.2, le=8)] = 1.0
    rt60: Annotated[Seconds, Field(ge=0, le=1.2)] = 0.3
    snr_db: Decibels | None = None
    talk_db: Decibels | None = None
    echo_db: Decibels | None = None
    seed: int | None = None
    response: _File | None = None
    background: _File | None = None
    background_db: Decibels = Room.background_db
    gate_db: Decibels | None = None
    auto_gain: Flag = False
    second_channel: Annotated[Channel, CASELESS] | None = None
    hiss_db: Decibels = Room.hiss_db

    @classmethod
    def from_text(cls, text: str) -> object:
        name = text.strip().lower()
        if name not in ROOMS:
            raise BadValueError(f"there is no room {quoted(text)}.", suggest(name, ROOMS))
        return {"name": name}

    @model_validator(mode="wrap")
    @classmethod
    def _based_on_a_named_room(cls, data: object, handler: Callable[[object], Self]) -> Self:
        room = handler(data)
        if "background_db" in room.model_fields_set and not room.background:
            raise FaultError('"background_db" needs a "background".', "Add one.", "background_db")
        if "hiss_db" in room.model_fields_set and room.second_channel is not Channel.HISSING:
            raise FaultError('"hiss_db" needs "second_channel: hissing".', "Add it.", "hiss_db")
        usual = ROOMS.get((room.name or "").lower(), {})
        return room.model_copy(update=usual | room.model_dump(exclude_unset=True))

    @property
    def label(self) -> str:
        given = self.model_dump(exclude_unset=True)
        given |= {key: Path(given[key]).name for key in _FILES if key in given}
        keys = " ".join(f"{key}={value}".removesuffix(".0") for key, value in given.items())
        return self.name or keys or "room"

    def to_room(self, script_seed: int, beside: Callable[[str], Path] = Path) -> Room | None:
        """`beside` finds a file that it names."""
        if self.name == NO_ROOM and self.model_fields_set == {"name"}:
            return None
        seed = abs(script_seed if self.seed is None else self.seed)
        keys = self.model_dump(exclude={"name", "seed"})
        keys.update((key, beside(keys[key]).absolute()) for key in _FILES if keys[key])
        return Room(**keys, seed=seed)


def named_room(name: str) -> RoomSpec:
    try:
        return RoomSpec.model_validate(RoomSpec.from_text(name))
    except FaultError as fault:
        raise UserError(fault.cause, fault.fix) from None


def _seeds(value: object) -> object:
    if isinstance(value, str) and (typed := _RANGE.fullmatch(value.strip())):
        first, last = sorted(map(int, typed.groups()))
        return list(range(first, last + 1)[: MAX_RUNS + 1])
    if isinstance(value, str) and value.strip().isdecimal():
        cause = f"{value} could be one seed, or so many."
        raise BadValueError(cause, f'Write "seed: {value}" or "seeds: 1 to {value}".')
    return split_list(value)


def _share(value: float) -> float:
    if not 0 < value <= 1:
        fix = f"Write {value:g}%." if 1 < value <= 100 else "Write one, such as 90%."
        raise BadValueError(f"{value:g} is not a share above 0, up to 1.", fix)
    return value


_Seeds = Annotated[tuple[int, ...], BeforeValidator(_seeds), Field(min_length=1)]
_Voices = Annotated[tuple[str, ...], ONE_OR_MORE]
_Rooms = Annotated[tuple[RoomSpec, ...], ONE_OR_MORE]


class ScriptFile(Section):
    """The keys that `voice-game play` has as flags mean the same here."""

    game: Annotated[str, CASELESS] | None = None
    players: Annotated[tuple[Annotated[str, AfterValidator(clean_name)], ...], COMMA_SEPARATED] = ()
    computers: WholeNumber | None = None
    level: Annotated[Level, CASELESS] | None = None
    all_dominoes: Flag = False
    race: Flag | None = None
    seed: int = 0
    resume: Flag = False
    asleep: Flag = False
    saves: str | None = None
    taught: Annotated[tuple[TaughtWord, ...], BeforeValidator(as_list)] = ()
    settings: Settings = Field(default_factory=Settings)
    replay: Flag = False
    format: WholeNumber = FORMAT
    name: Annotated[str, Field(max_length=200)] | None = None
    voice: _Voices = ()
    voices: _Voices = ()
    room: _Rooms = ()
    rooms: _Rooms = ()
    seeds: _Seeds = ()
    each: Each | None = None
    pass_rate: Annotated[Fraction, AfterValidator(_share)] | None = None
    steps: tuple[Step, ...]

    @property
    def is_sweep(self) -> bool:
        swept = any(step.each for step in self.steps)
        everybody = "all" in map(str.lower, (*self.voice, *self.voices))
        return bool(self.seeds or self.each or self.pass_rate or swept or everybody)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for one, many in (("voice", "voices"), ("room", "rooms"), ("seed", "seeds")):
            if {one, many} <= self.model_fields_set:
                raise FaultError(f'"{one}" and "{many}" are the same key.', "Keep one.", many)
        if not any(step.expect or step.autoplay for step in self.steps):
            raise FaultError("this script checks nothing.", 'Give a step an "expect".', "steps")
        if (index := first_repeat(self.players)) is not None:
            raise repeat_fault(self.players[index], "players", index)
        return self

    @model_validator(mode="after")
    def _steps_follow_on(self) -> Self:
        last_action = None
        for index, step in enumerate(self.steps):
            if step.interrupt and last_action in ("autoplay", "each"):
                cause = f'the end of "{last_action}" cannot be interrupted.'
                raise FaultError(cause, "Remove this.", "steps", index, "interrupt")
            if last_action == "each" and not step.actions:
                cause = 'after a step with "each", there is no one reply to check.'
                raise FaultError(cause, "Move this into that step.", "steps", index, "expect")
            last_action = "each" if step.each else next(iter(step.actions), last_action)
            if last_action is None and step.expect and step.expect.is_about_an_action:
                cause = "the players have done nothing yet, so this checks nothing."
                raise FaultError(cause, "Add an action.", "steps", index, "expect")
        return self
