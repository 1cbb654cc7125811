"""`voice-game test`: run scripted audio tests."""

from pathlib import Path
from typing import Annotated

import typer


def test(
    scripts: Annotated[
        list[Path],
        typer.Argument(metavar="SCRIPT...", help="Scripts, or folders of *.voice.yaml files."),
    ],
    voice: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Use this voice, not the script's. May be repeated."),
    ] = None,
    room: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Use this room, not the script's. May be repeated."),
    ] = None,
    junit: Annotated[
        Path | None,
        typer.Option("--junit", "--junit-xml", metavar="FILE.xml", help="Write JUnit XML here."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a WAV file and a web page here for every run."),
    ] = None,
) -> None:
    """Run scripted audio tests, with no sound hardware."""
    from voice_game.testing.suite import gather, run_suite

    cases = gather(scripts, voice or [], room or [])
    if not run_suite(cases, junit=junit, reports=report):
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(test)
