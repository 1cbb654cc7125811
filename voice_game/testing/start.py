"""From the top of a script to the start of a conversation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.app.requests import settle
from voice_game.audio.files import read_blocks
from voice_game.audio.samples import RATE, Samples
from voice_game.core.errors import Location, UserError
from voice_game.core.request import Request, options_of
from voice_game.dialogue.content import Content
from voice_game.dialogue.profiles import Snapshot
from voice_game.settings.schema import Settings
from voice_game.simulation.engine import Opening
from voice_game.simulation.parts import shared_content, shared_renderer
from voice_game.simulation.signals import noise_like
from voice_game.storage.checked_file import MALFORMED, Document, NewerFormatError, unseal
from voice_game.storage.format import (
    PROFILES,
    UnavailableGameError,
    family_from_json,
    family_in,
    game_in,
)
from voice_game.storage.script_format import MAX_MEGABYTES
from voice_game.testing.cases import Case
from voice_game.testing.loading import Script, settings_for_tests
from voice_game.testing.taught import with_taught

_CLIPS_SAMPLED = 15
_LEAD = RATE // 4  # Samples.
_FLAG = re.compile(r"--(\w[\w-]*)")


def settings_of(script: Script) -> Settings:
    changes = script.file.settings.model_dump(exclude_unset=True)
    for key in ("set", "model"):
        if changes.get(key):
            changes[key] = script.beside(changes[key]).absolute()
    if folder := changes.get("sounds", {}).get("folder"):
        changes["sounds"]["folder"] = script.beside(folder).absolute()
    with script.blaming("settings"):
        return settings_for_tests(changes)


def opening_of(case: Case, settings: Settings) -> Opening:
    script, file = case.script, case.script.file
    content = shared_content(settings)
    with script.blaming("settings"):
        shared_renderer(settings.voice)
    with script.blaming("saves"):
        snapshot = read_save(script.beside(file.saves), content) if file.saves else None
    request = replace(_request(script, content, settings), seed=case.seed)
    clips = [script.beside(name) for tries in case.steps if (name := tries[0].step.recording)]
    room, tone = case.room.to_room(case.seed, script.beside), room_tone(clips * file.replay)
    opening = Opening(request, snapshot, room, hold_timers=file.replay, room_tone=tone)
    for index, taught in enumerate(file.taught):
        with script.blaming("taught", index):
            opening = with_taught(opening, taught, settings, case.voice, script.beside)
    return opening


def room_tone(clips: Sequence[Path]) -> Samples | None:
    """From a typical clip's first moments. Out of dead silence, its hiss would pass for a sound."""
    leads = [next(read_blocks(clip))[:_LEAD].copy() for clip in clips[:_CLIPS_SAMPLED]]
    leads.sort(key=np.std)
    return noise_like(leads[(len(leads) - 1) // 2]) if leads else None


def _request(script: Script, content: Content, settings: Settings) -> Request:
    """A refusal is put on the line of the first key that leads to it."""
    file = script.file
    by_key: dict[str, dict[str, Any]] = {
        "game": {"game": file.game},
        "players": {"players": tuple(file.players)},
        "computers": {"computers": file.computers},
        "level": {"level": file.level},
        "all_dominoes": {"options": options_of(all_dominoes=file.all_dominoes)},
        "race": {"options": options_of(all_dominoes=file.all_dominoes, race=file.race)},
        "resume": {"resume": file.resume},
    }
    flags: dict[str, Any] = {"seed": file.seed, "asleep": file.asleep}
    refusal: UserError | None = None
    keys_by_cause: dict[str, str] = {}
    for key, more in by_key.items():
        flags |= more
        try:
            request, refusal = settle(Request(**flags), content, settings), None
        except UserError as error:
            refusal = error
            keys_by_cause.setdefault(error.cause, key)
    if refusal:
        location = script.location(keys_by_cause[refusal.cause])
        raise location.error(_flags_as_keys(refusal.cause), _flags_as_keys(refusal.fix))
    return request


def _flags_as_keys(text: str) -> str:
    return _FLAG.sub(lambda flag: f'"{flag[1].replace("-", "_")}"', text)


def read_save(path: Path, content: Content) -> Snapshot:
    """Since format 2, the players are in a file of their own beside the game's."""
    game, beside = _document(path), path.with_name(PROFILES)
    profiles = _document(beside) if game.format_version > 1 and beside.exists() else game
    try:
        return replace(game_in(game, content), family=family_from_json(family_in(profiles)))
    except UnavailableGameError as error:
        raise Location(path).error(f"{error}.", "Install or update that game.") from None


def _document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            family_in(document := unseal(file.read(MAX_MEGABYTES * 2**20)))
    except OSError as error:
        cause, fix = f"cannot be read ({error.strerror}).", "Check its name."
    except NewerFormatError as error:
        cause, fix = f"{error}.", "Update voice-game."
    except MALFORMED:
        cause, fix = "this is not a saved game, or is damaged.", "Copy it again."
    else:
        return document
    raise Location(path).error(cause, fix)
