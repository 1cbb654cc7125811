"""A script's steps: what the players do, and what should come of it."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from voice_game.core.errors import UserError, quoted
from voice_game.settings.tree import BadValueError, FaultError, plain_key
from voice_game.settings.validation import Section
from voice_game.settings.values import (
    CASELESS,
    COMMA_SEPARATED,
    Flag,
    Number,
    Seconds,
    WholeNumber,
    split_list,
)
from voice_game.simulation.reply import words_of
from voice_game.simulation.talkers import Talker, manner_called, parts_of

MAX_PHRASE_LENGTH = 500
MAX_SILENCE_SECONDS = 3600

_BARE_ACTIONS = ("clap", "button", "wait", "restart")
_ACTIONS = ("say", "answer", "recording", "noise", "silence", "autoplay", *_BARE_ACTIONS)
_SPEECH = ("say", "answer")
_SUDDEN = (*_SPEECH, "recording", "noise", "clap", "button", "restart")
_GOES_WITH = {
    **dict.fromkeys(("voice", "manner", "meanwhile"), _SPEECH),
    "delay": ("recording",),
    "asleep": ("restart",),
    "interrupt": _SUDDEN,
    "each": ("say", "recording"),
}
_AMOUNT_OF_TIME = re.compile(r"[-+]?[\d.,]+ *(ms|s|secs?|seconds?|mins?|minutes?)?", re.IGNORECASE)


def as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _with_words(text: str) -> str:
    if len(text) > MAX_PHRASE_LENGTH:
        raise BadValueError(
            f"this is over the limit of {MAX_PHRASE_LENGTH} letters.", "Shorten it."
        )
    if not words_of(text):
        raise BadValueError(f"{quoted(text)} holds no words.", "Write some.")
    return text


def _once_filled(check: Callable[[str], object]) -> AfterValidator:
    """Text that has a placeholder is checked when that has its value."""

    def checked(text: str) -> str:
        try:
            if "$" not in text:
                check(text)
        except UserError as error:
            raise BadValueError(error.cause, error.fix) from None
        return text

    return AfterValidator(checked)


def _check_speech(text: str) -> None:
    if not any(isinstance(part, str) and words_of(part) for part in parts_of(text)):
        raise BadValueError(f"{quoted(text)} holds no words.", 'To be quiet, use "silence".')


def _named_by_its_list(value: object) -> object:
    """`each: animals` is short for `each: {animal: animals}`."""
    if isinstance(value, dict):
        for name in (name for name, values in value.items() if values is None):
            raise FaultError(f"{quoted(name)} has no values.", "Put [ and ] round a list.", name)
        return value
    if not (isinstance(value, str) and value.strip().isalpha()):
        raise BadValueError("its values have no name.", 'Write it as "{word: [crab, deer]}".')
    return {plain_key(value).removesuffix("s"): value}


def _one_or_more(value: object) -> object:
    return as_list(split_list(value))


def _values_or_list_name(value: object) -> object:
    values = split_list(value)
    return (
        value
        if isinstance(value, str) and isinstance(values, list) and len(values) == 1
        else values
    )


ONE_OR_MORE = BeforeValidator(_one_or_more)
_Values = Annotated[tuple[str, ...], Field(min_length=1)]
Each = Annotated[
    dict[str, Annotated[_Values | str, BeforeValidator(_values_or_list_name)]],
    BeforeValidator(_named_by_its_list),
    Field(min_length=1),
]
Decibels = Annotated[Number, Field(ge=-30, le=120)]

_Phrase = Annotated[str, AfterValidator(_with_words)]
_Phrases = Annotated[tuple[_Phrase, ...], BeforeValidator(as_list), Field(min_length=1)]
_Sounds = Annotated[tuple[_Phrase, ...], COMMA_SEPARATED, Field(min_length=1)]
Speech = Annotated[_Phrase, _once_filled(_check_speech)]
_Duration = Annotated[Seconds, Field(ge=0, le=MAX_SILENCE_SECONDS)]


class _Strict(Section):
    """In settings an empty value means "the default". Here it would be a check that never runs."""

    @model_validator(mode="wrap")
    @classmethod
    def _no_empty_values(cls, data: object, handler: Callable[[object], Self]) -> Self:
        if isinstance(data, dict):
            data = dict(data)
            for key, value in data.items():
                if value is None and plain_key(key) in _BARE_ACTIONS:
                    data[key] = "yes"
                elif value is None and plain_key(key) in cls.model_fields:
                    raise FaultError(
                        f"{quoted(key)} is empty.", "Give it a value, or remove it.", key
                    )
        return handler(data)


class Expectation(_Strict):
    says: _Phrases = ()
    not_says: _Phrases = ()
    sounds: _Sounds = ()
    not_sounds: _Sounds = ()
    intent: _Phrase | None = None
    slots: dict[str, str] | None = None
    sure: Flag | None = None
    misheard: Annotated[WholeNumber, Field(ge=0)] | None = None
    state: _Phrase | None = None
    score: Annotated[dict[str, WholeNumber], Field(min_length=1)] | None = None
    winner: Annotated[tuple[str, ...], COMMA_SEPARATED, Field(min_length=1)] | None = None
    nothing: Flag = False
    within: Annotated[_Duration, Field(gt=0)] | None = None
    unchanged: Flag | None = None
    moves: Annotated[WholeNumber, Field(ge=0)] | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _list_of_phrases(cls, data: object, handler: Callable[[object], Self]) -> Self:
        return handler({"says": data} if isinstance(data, list) else data)

    @classmethod
    def from_text(cls, text: str) -> object:
        return {"nothing": "yes"} if text.strip().lower() == "nothing" else {"says": text}

    @property
    def is_about_an_action(self) -> bool:
        given = (self.intent, self.misheard, self.within, self.unchanged, self.moves)
        return self.nothing or any(each is not None for each in given)

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if self.model_fields_set <= {"nothing"} and not self.nothing:
            raise FaultError(
                'this "expect" checks nothing.', "Add says, intent, state, score or winner."
            )
        if "nothing" in self.model_fields_set and not self.nothing:
            raise FaultError('"nothing: no" checks nothing.', "Remove it.", "nothing")
        for key in ("says", "sounds", "within"):
            if self.nothing and getattr(self, key):
                cause = f'"nothing" and "{key}" cannot both be met.'
                raise FaultError(cause, "Keep one.", "nothing")
        if self.intent is None and (given := {"slots", "sure"} & self.model_fields_set):
            raise FaultError(f'"{min(given)}" needs an "intent" beside it.', "Add one.", min(given))
        return self


class Interruption(_Strict):
    """A moment before the speaker has finished its reply to the step before."""

    at: _Phrase | None = None
    part: Annotated[WholeNumber, Field(ge=1)] | None = None
    after: _Duration = 0.0

    @classmethod
    def from_text(cls, text: str) -> object:
        return {"after": text} if _AMOUNT_OF_TIME.fullmatch(text.strip()) else {"at": text}


class Meanwhile(_Strict):
    say: Speech
    voice: str = Talker.voice
    after: Annotated[Seconds, Field(ge=-60, le=60)] = Talker.after
    below_db: Decibels = Talker.below_db

    @classmethod
    def from_text(cls, text: str) -> object:
        return {"say": text}


class Step(_Strict):
    say: Speech | None = None
    answer: Annotated[Literal["right", "wrong"], CASELESS] | None = None
    noise: Annotated[Literal["knock", "clink", "rustle"], CASELESS] | None = None
    recording: Annotated[str, Field(min_length=1)] | None = None
    clap: Flag = False
    button: Flag = False
    silence: Annotated[_Duration, Field(gt=0)] | None = None
    wait: Flag = False
    autoplay: Annotated[Literal["words", "claps"], CASELESS] | None = None
    restart: Flag = False
    asleep: Flag = False
    voice: str | None = None
    manner: Annotated[str, _once_filled(manner_called)] | None = None
    meanwhile: Meanwhile | None = None
    each: Each | None = None
    delay: _Duration | None = None
    interrupt: Interruption | None = None
    expect: Expectation | None = None

    @classmethod
    def _unknown(cls, written: str, known: list[str]) -> FaultError:
        if plain_key(written) in ("pass_rate", "voices", "seeds"):
            return FaultError(f"{quoted(written)} is for a whole script.", "Move it up.", written)
        return super()._unknown(written, known)

    @field_validator("wait", mode="before")
    @classmethod
    def _not_a_time(cls, value: object) -> object:
        if isinstance(value, str) and _AMOUNT_OF_TIME.fullmatch(value):
            raise BadValueError(
                f"{quoted(value)} is not yes or no.",
                f'To wait for a set time, write "silence: {value}".',
            )
        return value

    @classmethod
    def from_text(cls, text: str) -> object:
        if plain_key(text) not in _BARE_ACTIONS:
            raise BadValueError(
                f"{quoted(text)} is not a step.", 'To speak, write "say: " before the words.'
            )
        return {text: "yes"}

    @property
    def actions(self) -> list[str]:
        return [action for action in _ACTIONS if getattr(self, action)]

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        actions = self.actions
        if len(actions) > 1:
            cause = f'a step does one thing, but this has "{actions[0]}" and "{actions[1]}".'
            raise FaultError(cause, 'Start another with "- ".', actions[1])
        for action in _BARE_ACTIONS:
            if action in self.model_fields_set and action not in actions:
                raise FaultError(f'"{action}: no" does nothing.', "Remove it.", action)
        if not actions and self.expect is None:
            raise FaultError(
                "this step does nothing and checks nothing.",
                f"Add {', '.join(_ACTIONS)} or expect.",
            )
        return self

    @model_validator(mode="after")
    def _keys_suit_the_action(self) -> Self:
        actions = self.actions
        for key, suited in _GOES_WITH.items():
            if key in self.model_fields_set and not {*actions} & {*suited}:
                cause = f'"{key}" needs one of these beside it: {", ".join(suited)}.'
                raise FaultError(cause, "Add one.", key)
        if self.each and self.interrupt:
            cause = 'a step with "each" cannot interrupt.'
            raise FaultError(cause, 'Move "each" to the top of the script.', "each")
        if self.each and not self.expect:
            raise FaultError('"each" checks nothing here.', 'Add an "expect" beside it.', "each")
        counts_phrases = self.expect is not None and self.expect.misheard is not None
        if counts_phrases and actions and not (self.say or self.answer or self.autoplay == "words"):
            cause = '"misheard" checks nothing where nobody speaks.'
            raise FaultError(cause, "Remove it.", "expect", "misheard")
        return self
