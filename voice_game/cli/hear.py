"""`voice-game hear`: what live play would make of a recording."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from voice_game.core.errors import quoted
from voice_game.core.turn import KnownVoice


def hear(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings.")],
    moment: Annotated[
        str,
        typer.Option(
            "--at",
            metavar="STATE",
            help="The moment: player-count, yes-no, asleep, or a game such as cadomino or doggone.",
        ),
    ],
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="It is her turn, and what was learnt of her voice counts."
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the evidence for each verdict.")
    ] = False,
) -> None:
    """Print what live play would make of each recording, as JSON events."""
    from voice_game.app.plugins import check_vocabulary, load_content
    from voice_game.app.text import intent_filter_at
    from voice_game.audio.files import check_audio, read_blocks
    from voice_game.core.reports import Heard
    from voice_game.hearing.explanation import UNNOTICED
    from voice_game.hearing.listener import Listener, hear_blocks
    from voice_game.hearing.recognisers import open_recogniser
    from voice_game.models.choice import find_vosk_model
    from voice_game.settings.loading import load_settings
    from voice_game.settings.names import parse_player_name

    settings = load_settings()
    content = load_content(settings)
    if player is None:
        intent_filter = intent_filter_at(content, settings, moment)
    else:
        name = parse_player_name(player)
        intent_filter = intent_filter_at(content, settings, moment, name)
        intent_filter = replace(intent_filter, voices=_learnt_voice(name))
    recogniser = open_recogniser(find_vosk_model(settings, download=False))
    check_vocabulary(content, recogniser.knows)
    listener = Listener(content.grammar, recogniser)
    for file in files:
        check_audio(Path(file))
        why = None
        for time, event, why in hear_blocks(listener, intent_filter, read_blocks(Path(file))):
            if event or explain:
                told = Heard.of(event).to_json() if event else {"event": "dropped"}
                evidence = why.to_json(time) if explain else {}
                print(json.dumps(told | {"file": file} | evidence), flush=True)
        if explain and why is None:
            print(json.dumps({"event": "dropped", "file": file, "reason": UNNOTICED}), flush=True)


def _learnt_voice(name: str) -> tuple[KnownVoice, ...]:
    from voice_game.dialogue.listening import known_voice
    from voice_game.storage.paths import state_dir
    from voice_game.storage.saves import FamilyFiles

    family = FamilyFiles(state_dir()).family
    if voice := family.voices.get(family.id_of(name)):
        return (known_voice(voice, name),)
    print(f"Nothing has been learnt of a player called {quoted(name)}.", file=sys.stderr)
    return ()


def register(app: typer.Typer) -> None:
    app.command()(hear)
