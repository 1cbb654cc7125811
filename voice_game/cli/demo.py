"""`voice-game demo`: a synthetic player plays both games."""

from pathlib import Path
from typing import Annotated

import typer


def demo(
    output: Annotated[
        Path | None, typer.Option(metavar="FILE.wav", help="Write the audio here.")
    ] = None,
) -> None:
    """Watch a synthetic player play both games through the real recogniser."""
    from voice_game.settings.loading import load_settings
    from voice_game.simulation.demo import run_demo

    run_demo(load_settings(), output)


def register(app: typer.Typer) -> None:
    app.command()(demo)
