"""What the `voice_game` pytest fixture offers."""

import os
import tempfile
import time
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from pydantic import ValidationError

from voice_game.audio.files import write_wav
from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import Location, UserError
from voice_game.core.players import Level
from voice_game.core.request import Request, options_of
from voice_game.settings.validation import Section, first_fault
from voice_game.simulation.conversation import Conversation, Until
from voice_game.simulation.engine import Engine, Opening
from voice_game.simulation.parts import open_parts, warn_of_stand_in
from voice_game.simulation.room import Room
from voice_game.simulation.timeline import Moment, Origin
from voice_game.simulation.voices import DEFAULT_VOICE
from voice_game.testing.expectations import Mismatch, what_was_heard
from voice_game.testing.loading import settings_for_tests
from voice_game.testing.reports.files import Reports, file_names
from voice_game.testing.results import Failure, Result
from voice_game.testing.schema import NO_ROOM, RoomSpec
from voice_game.testing.start import read_save, room_tone
from voice_game.testing.taught import TaughtWord, with_taught

_File = str | os.PathLike[str]
_Section = TypeVar("_Section", bound=Section)

_TAPE_BYTES = 10 * 60 * RATE * 2


class VoiceGame:
    def __init__(self) -> None:
        self._engines: weakref.WeakSet[Engine] = weakref.WeakSet()
        self._latest: tuple[Engine, _Tape] | None = None  # The one that last went on.

    def start(
        self,
        game: str | None = None,
        players: Sequence[str] | str = (),
        *,
        computers: int | None = None,
        level: str | None = None,
        all_dominoes: bool = False,
        race: bool | None = None,
        seed: int = 0,
        resume: bool = False,
        asleep: bool = False,
        saves: _File | None = None,
        taught: Sequence[Mapping[str, object]] = (),
        replay: Sequence[_File] = (),
        voice: str = DEFAULT_VOICE,
        room: Room | str | Mapping[str, object] = NO_ROOM,
        settings: Mapping[str, object] | None = None,
        until: Until = None,
    ) -> Conversation:
        """The arguments are a script's keys, but `replay` lists the recorded game's clips.

        The transcript is printed, so a failure shows it.
        """
        parts = open_parts(settings_for_tests(settings or {}))
        warn_of_stand_in(parts.settings)
        request = Request(
            game=game,
            players=tuple(
                map(str.strip, players.split(",")) if isinstance(players, str) else players
            ),
            computers=computers,
            level=Level(level) if level else None,
            options=options_of(all_dominoes=all_dominoes, race=race),
            seed=seed,
            resume=resume,
            asleep=asleep,
        )
        opening = Opening(
            request,
            read_save(Path(saves), parts.content) if saves else None,
            room if isinstance(room, Room) else _room(room, seed),
            hold_timers=bool(replay),
            room_tone=room_tone([*map(Path, replay)]),
        )
        for keys in taught:
            opening = with_taught(opening, _checked(TaughtWord, keys), parts.settings, voice)
        tape = _Tape()

        def note(moment: Moment) -> None:
            print(moment)
            tape.moments.append((0, moment))
            self._latest = engine, tape

        self._engines.add(engine := Engine(parts, opening, note, tape))
        return Conversation(engine, voice, until)

    def _report(self, test: str, location: Location, source: str, error: str) -> Path | None:
        """For the plugin, when a test has failed: the page of its latest conversation."""
        if self._latest is None:
            return None
        engine, tape = self._latest
        actions = (at for at, (_, each) in enumerate(tape.moments) if each.origin is Origin.PLAYER)
        last_reply = range(max(actions, default=0), len(tape.moments))
        mismatch, heard = Mismatch("", "the test to pass", error), what_was_heard(engine.reply)
        result = Result(
            location.path,
            test,
            moments=tape.moments,
            failures=[Failure(location, source, [mismatch], heard, last_reply)],
            seconds_played=engine.seconds,
            seconds_taken=time.perf_counter() - tape.started,
        )
        with tempfile.TemporaryDirectory() as scratch:
            audio = Path(scratch, "conversation.wav")
            write_wav(audio, np.frombuffer(tape.sound, np.float16).astype(np.float32))
            Reports().keep(result, audio, next(file_names([test])))
        return result.page

    def _close(self) -> None:
        self._latest = None
        for engine in self._engines:
            engine.close()


class _Tape:
    """In memory, since a test may start a thousand conversations and close none."""

    def __init__(self) -> None:
        self.moments: list[tuple[int, Moment]] = []
        self.sound = bytearray()
        self.started = time.perf_counter()

    def write(self, samples: Samples) -> None:
        if len(self.sound) < _TAPE_BYTES:
            self.sound += samples.astype(np.float16).tobytes()


def _room(keys: str | Mapping[str, object], seed: int) -> Room | None:
    return _checked(RoomSpec, keys).to_room(seed)


def _checked(section: type[_Section], keys: str | Mapping[str, object]) -> _Section:
    try:
        given = keys if isinstance(keys, str) else {k: _plain(v) for k, v in keys.items()}
        return section.model_validate(given)
    except ValidationError as errors:
        fault = first_fault(errors)
        raise UserError(fault.cause, fault.fix) from None


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
