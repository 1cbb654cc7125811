"""Reads a script, and finds every fault that can be found without running it."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from voice_game.audio.files import read_audio
from voice_game.core.errors import Location, UserError
from voice_game.settings.loading import load_settings
from voice_game.settings.plain_text import read_text
from voice_game.settings.schema import QuietHours, Settings
from voice_game.settings.tree import Fields, Items, Node, Text, location_of
from voice_game.settings.validation import first_fault, validate
from voice_game.settings.yaml_text import read_document
from voice_game.simulation.voices import DEFAULT_VOICE, synthetic_voice
from voice_game.storage.paths import from_environment, shipped
from voice_game.storage.script_format import FORMAT, MAX_MEGABYTES, MAX_STEPS, SUFFIXES
from voice_game.testing.schema import NO_ROOM, RoomSpec, ScriptFile, named_room

MAX_RUNS = 1000


@dataclass(frozen=True)
class Script:
    path: Path
    document: Node
    file: ScriptFile

    def location(self, *keys: str | int) -> Location:
        return location_of(self.document, *keys)

    def source(self, line: int) -> str:
        """A line as it was written, if the file can be read again."""
        with contextlib.suppress(UserError, IndexError):
            if self.path.is_file():
                return read_text(self.path, MAX_MEGABYTES * 2**20).split("\n")[line - 1].strip()
        return ""

    def beside(self, name: str | Path) -> Path:
        """A file that the script names."""
        with contextlib.suppress(RuntimeError):  # "~" before a name that is no user's.
            name = Path(name).expanduser()
        return self.path.parent / name

    @contextlib.contextmanager
    def blaming(self, *keys: str | int) -> Iterator[None]:
        """Puts this part's file and line in front of any UserError."""
        try:
            yield
        except UserError as error:
            raise self.location(*keys).error(error.problem, error.fix) from None


@dataclass(frozen=True)
class Case:
    """One run of a script."""

    script: Script
    voice: str
    room: RoomSpec

    @property
    def variant(self) -> str:
        return self.voice if self.room.label == NO_ROOM else f"{self.voice}, {self.room.label}"

    @property
    def title(self) -> str:
        return f"{self.script.file.name or self.script.path.name} [{self.variant}]"


def find_scripts(paths: Sequence[Path]) -> list[Path]:
    """The files as named, and the scripts in and below the folders."""
    found: list[Path] = []
    for path in paths:
        inside = [each for suffix in SUFFIXES for each in path.rglob(f"*{suffix}")]
        if path.is_dir() and not inside:
            raise Location(path).error("holds no script.", f"Name each one *{SUFFIXES[0]}.")
        found += sorted(inside) or [path]
    return list(dict.fromkeys(found))


def load_script(path: Path) -> Script:
    document = read_document(path, max_bytes=MAX_MEGABYTES * 2**20)
    _check_format_and_length(document)
    script = Script(path, document, validate(document, ScriptFile))
    _check_sounds(script)
    return script


def cases_of(
    script: Script, voices: Sequence[str] = (), rooms: Sequence[RoomSpec] = ()
) -> list[Case]:
    """Every voice in every room. Those given here take the place of the script's own."""
    file = script.file
    voices = voices or file.voice or file.voices or [DEFAULT_VOICE]
    rooms = rooms or file.room or file.rooms or [named_room(NO_ROOM)]
    if len(voices) * len(rooms) > MAX_RUNS:
        cause = f"its voices and rooms make over the limit of {MAX_RUNS:,} runs."
        key = "rooms" if len(rooms) > len(voices) else "voices"
        raise script.location(key).error(cause, "List fewer.")
    pairs = dict.fromkeys((voice, room) for voice in voices for room in rooms)
    return [Case(script, voice, room) for voice, room in pairs]


def settings_for_tests(changes: Mapping[str, object]) -> Settings:
    """The defaults, then VOICE_GAME_CONFIG, then `changes`, at any hour of the day.

    Of the family's own file only the model counts, so that a test means the same on any machine.
    """
    base = load_settings(from_environment("VOICE_GAME_CONFIG") or shipped("config.yaml"))
    values: dict[str, Any] = base.model_dump() | {"model": load_settings().model}
    for key, value in changes.items():
        section = isinstance(value, dict) and isinstance(values.get(key), dict)
        values[key] = values[key] | value if section else value
    try:
        return Settings.model_validate(values | {"quiet_hours": QuietHours()})
    except ValidationError as errors:
        fault = first_fault(errors)
        raise UserError(f"settings: {fault.cause}", fault.fix) from None


def _check_format_and_length(document: Node) -> None:
    """Before the keys, which a newer format may have more of, and which take time to check."""
    if not isinstance(document, Fields):
        raise document.location.error(
            'a script needs "steps:", with a list of steps below it.', "Add them."
        )
    version, steps = (
        document.fields.get(document.written_key(k) or "") for k in ("format", "steps")
    )
    if isinstance(version, Text) and version.value not in (None, str(FORMAT)):
        raise version.location.error(
            f"this release reads only format {FORMAT}.", "Update voice-game."
        )
    if isinstance(steps, Items) and len(steps.items) > MAX_STEPS:
        raise steps.items[MAX_STEPS].location.error(
            f"this step is over the limit of {MAX_STEPS:,}.", "Split the script."
        )


def _check_sounds(script: Script) -> None:
    file = script.file
    voices: dict[str, tuple[str | int, ...]] = {}
    recordings: dict[str, int] = {}
    for key in ("voice", "voices"):
        for index, voice in enumerate(getattr(file, key)):
            voices.setdefault(voice, (key, index))
    for index, step in enumerate(file.steps):
        if step.voice:
            voices.setdefault(step.voice, ("steps", index, "voice"))
        if step.recording:
            recordings.setdefault(step.recording, index)
    for voice, keys in voices.items():
        with script.blaming(*keys):
            synthetic_voice(voice).say("yes")
    for name, index in recordings.items():
        with script.blaming("steps", index, "recording"):
            read_audio(script.beside(name))
