"""What the `voice_game` pytest fixture offers."""

import contextlib
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from voice_game.audio.files import WavWriter
from voice_game.core.errors import Location, UserError
from voice_game.core.players import Level
from voice_game.core.request import Request, options_of
from voice_game.settings.validation import first_fault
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

_File = str | os.PathLike[str]


class VoiceGame:
    def __init__(self) -> None:
        self._files = contextlib.ExitStack()
        self._latest: _Tape | None = None  # The one that last went on.

    def start(
        self,
        game: str | None = None,
        players: Sequence[str] = (),
        *,
        computers: int | None = None,
        level: str | None = None,
        all_dominoes: bool = False,
        race: bool | None = None,
        seed: int = 0,
        resume: bool = False,
        asleep: bool = False,
        saves: _File | None = None,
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
            players=tuple(players),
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
        audio = Path(self._files.enter_context(tempfile.TemporaryDirectory()), "conversation.wav")
        wav, moments = self._files.enter_context(WavWriter(audio)), list[tuple[int, Moment]]()

        def note(moment: Moment) -> None:
            print(moment)
            moments.append((0, moment))
            self._latest = tape

        engine = Engine(parts, opening, note, wav)
        tape = _Tape(engine, moments, audio, wav, time.perf_counter())
        return Conversation(engine, voice, until)

    def _report(self, test: str, location: Location, source: str, error: str) -> Result | None:
        """For the plugin, when a test has failed: the page of its latest conversation."""
        if self._latest is None:
            return None
        tape = self._latest
        tape.wav.flush()
        actions = (at for at, (_, each) in enumerate(tape.moments) if each.origin is Origin.PLAYER)
        last_reply = range(max(actions, default=0), len(tape.moments))
        mismatch, heard = Mismatch("", "the test to pass", error), what_was_heard(tape.engine.reply)
        result = Result(
            location.path,
            test,
            moments=tape.moments,
            failures=[Failure(location, source, [mismatch], heard, last_reply)],
            seconds_played=tape.engine.seconds,
            seconds_taken=time.perf_counter() - tape.started,
        )
        Reports().keep(result, tape.audio, next(file_names([test])))
        return result

    def _close(self) -> None:
        self._files.close()


@dataclass(frozen=True)
class _Tape:
    engine: Engine
    moments: list[tuple[int, Moment]]
    audio: Path
    wav: WavWriter
    started: float


def _room(keys: str | Mapping[str, object], seed: int) -> Room | None:
    try:
        given = keys if isinstance(keys, str) else {k: _plain(v) for k, v in keys.items()}
        return RoomSpec.model_validate(given).to_room(seed)
    except ValidationError as errors:
        fault = first_fault(errors)
        raise UserError(fault.cause, fault.fix) from None


def _plain(value: object) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value
