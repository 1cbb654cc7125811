"""A script's steps: what the players do, and what should come of it."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from voice_game.core.errors import quoted
from voice_game.settings.tree import BadValueError, FaultError, plain_key
from voice_game.settings.validation import Section
from voice_game.settings.values import CASELESS, COMMA_SEPARATED, Flag, Seconds, WholeNumber
from voice_game.simulation.reply import words_of

MAX_PHRASE_LENGTH = 500
MAX_SILENCE_SECONDS = 3600

_BARE_ACTIONS = ("clap", "button", "wait")
_ACTIONS = ("say", "recording", "silence", "autoplay", *_BARE_ACTIONS)
_SOUNDS = ("say", "recording", "clap", "button")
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


_Phrase = Annotated[str, AfterValidator(_with_words)]
_Phrases = Annotated[tuple[_Phrase, ...], BeforeValidator(as_list), Field(min_length=1)]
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
    intent: _Phrase | None = None
    slots: dict[str, str] | None = None
    sure: Flag | None = None
    misheard: Annotated[WholeNumber, Field(ge=0)] | None = None
    state: _Phrase | None = None
    score: Annotated[dict[str, WholeNumber], Field(min_length=1)] | None = None
    winner: Annotated[tuple[str, ...], COMMA_SEPARATED, Field(min_length=1)] | None = None
    nothing: Flag = False

    @model_validator(mode="wrap")
    @classmethod
    def _list_of_phrases(cls, data: object, handler: Callable[[object], Self]) -> Self:
        return handler({"says": data} if isinstance(data, list) else data)

    @classmethod
    def from_text(cls, text: str) -> object:
        return {"nothing": "yes"} if text.strip().lower() == "nothing" else {"says": text}

    @property
    def is_about_an_action(self) -> bool:
        return bool(self.intent) or self.nothing or self.misheard is not None

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if self.model_fields_set <= {"nothing"} and not self.nothing:
            raise FaultError(
                'this "expect" checks nothing.', "Add says, intent, state, score or winner."
            )
        if "nothing" in self.model_fields_set and not self.nothing:
            raise FaultError('"nothing: no" checks nothing.', "Remove it.", "nothing")
        if self.nothing and self.says:
            raise FaultError('"nothing" and "says" cannot both be met.', "Keep one.", "nothing")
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


class Step(_Strict):
    say: _Phrase | None = None
    recording: Annotated[str, Field(min_length=1)] | None = None
    clap: Flag = False
    button: Flag = False
    silence: Annotated[_Duration, Field(gt=0)] | None = None
    wait: Flag = False
    autoplay: Annotated[Literal["words", "claps"], CASELESS] | None = None
    voice: str | None = None
    delay: _Duration | None = None
    interrupt: Interruption | None = None
    expect: Expectation | None = None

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
        for key, action in (("voice", "say"), ("delay", "recording")):
            if key in self.model_fields_set and action not in actions:
                raise FaultError(f'"{key}" needs a "{action}" beside it.', "Add one.", key)
        if self.interrupt and not set(actions) & set(_SOUNDS):
            cause = '"interrupt" needs a say, recording, clap or button with it.'
            raise FaultError(cause, "Add one.", "interrupt")
        counts_phrases = self.expect is not None and self.expect.misheard is not None
        if counts_phrases and actions and not (self.say or self.autoplay == "words"):
            cause = '"misheard" checks nothing where nobody speaks.'
            raise FaultError(cause, "Remove it.", "expect", "misheard")
        return self
