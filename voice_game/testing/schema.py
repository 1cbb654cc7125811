"""The script format. Scripts are kept for years, so keys may be added but never changed."""

from collections.abc import Callable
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
    Number,
    Seconds,
    WholeNumber,
    split_list,
)
from voice_game.simulation.room import Room
from voice_game.storage.script_format import FORMAT
from voice_game.testing.steps import Step, as_list

NO_ROOM = "none"
ROOMS: dict[str, dict[str, float]] = {
    NO_ROOM: {},
    "quiet": {"distance": 1, "rt60": 0.3, "snr_db": 30},
    "noisy": {"distance": 3, "rt60": 0.4, "snr_db": 10},
    "chatty": {"distance": 1, "rt60": 0.3, "snr_db": 30, "talk_db": 20},
    "echo": {"distance": 1, "rt60": 0.3, "snr_db": 30, "echo_db": 0},
}

_Decibels = Annotated[Number, Field(ge=-30, le=120)]
_ONE_OR_MORE = BeforeValidator(lambda value: as_list(split_list(value)))


class RoomSpec(Section):
    name: Annotated[str, Field(max_length=60)] | None = None
    distance: Annotated[Number, Field(ge=0.2, le=8)] = 1.0
    rt60: Annotated[Seconds, Field(ge=0, le=1.2)] = 0.3
    snr_db: _Decibels | None = None
    talk_db: _Decibels | None = None
    echo_db: _Decibels | None = None
    seed: int | None = None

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
        usual = ROOMS.get((room.name or "").lower(), {})
        return room.model_copy(update=usual | room.model_dump(exclude_unset=True))

    @property
    def label(self) -> str:
        given = self.model_dump(exclude_unset=True)
        keys = " ".join(f"{key}={value}".removesuffix(".0") for key, value in given.items())
        return self.name or keys or "room"

    def to_room(self, script_seed: int) -> Room | None:
        if self.name == NO_ROOM and self.model_fields_set == {"name"}:
            return None
        seed = abs(script_seed if self.seed is None else self.seed)
        return Room(self.distance, self.rt60, self.snr_db, self.talk_db, self.echo_db, seed)


def named_room(name: str) -> RoomSpec:
    try:
        return RoomSpec.model_validate(RoomSpec.from_text(name))
    except FaultError as fault:
        raise UserError(fault.cause, fault.fix) from None


_Voices = Annotated[tuple[str, ...], _ONE_OR_MORE]
_Rooms = Annotated[tuple[RoomSpec, ...], _ONE_OR_MORE]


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
    settings: Settings = Field(default_factory=Settings)
    replay: Flag = False
    format: WholeNumber = FORMAT
    name: Annotated[str, Field(max_length=200)] | None = None
    voice: _Voices = ()
    voices: _Voices = ()
    room: _Rooms = ()
    rooms: _Rooms = ()
    steps: tuple[Step, ...]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for one, many in (("voice", "voices"), ("room", "rooms")):
            if getattr(self, one) and getattr(self, many):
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
            if step.interrupt and last_action == "autoplay":
                cause = 'the end of "autoplay" cannot be interrupted.'
                raise FaultError(cause, "Remove this.", "steps", index, "interrupt")
            last_action = next(iter(step.actions), last_action)
            if last_action is None and step.expect and step.expect.is_about_an_action:
                cause = "the players have done nothing yet, so this checks nothing."
                raise FaultError(cause, "Add an action.", "steps", index, "expect")
        return self
