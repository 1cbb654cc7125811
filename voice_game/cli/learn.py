"""`voice-game learn`: how a player says some words, from recordings."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from voice_game.core.errors import Location, printable
from voice_game.core.learnt import A_LESSON


def learn(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="One recording for each time she says it."),
    ],
    player: Annotated[str, typer.Option(metavar="NAME", help="A new name makes a new profile.")],
    word: Annotated[
        str, typer.Option(metavar="WORDS", help="What she means: a piece, a command or her name.")
    ],
) -> None:
    """Learn how a player says some words. The recordings are not kept."""
    from voice_game.app.plugins import load_content
    from voice_game.app.teaching import Saying, teach, teachable
    from voice_game.audio.files import read_blocks
    from voice_game.settings.loading import load_settings
    from voice_game.settings.names import parse_player_name
    from voice_game.storage.paths import state_dir
    from voice_game.storage.saves import FamilyFiles

    settings, name, folder = load_settings(), parse_player_name(player), state_dir()
    words = teachable(word, name, load_content(settings), settings)
    stored = FamilyFiles(folder)
    if stored.profiles.is_protected:
        raise Location(folder).error("its players were saved by a newer release.", "Use that one.")
    taught = teach(stored.family, name, words, (Saying(str(f), read_blocks(f)) for f in files))
    try:
        stored.save(taught.family)
    except OSError as error:
        cause = f"what was learnt cannot be saved ({error.strerror or error})."
        raise Location(folder).error(cause, "Check the disk, and try again.") from None
    for doubt in taught.doubts:
        print(printable(doubt), file=sys.stderr)
    examples = "1 example" if taught.examples == 1 else f"{taught.examples} examples"
    advice = f" It works best with {A_LESSON}." if taught.examples < A_LESSON else ""
    print(printable(f'{name} has {examples} of "{word.strip()}".{advice}'))


def register(app: typer.Typer) -> None:
    app.command()(learn)
