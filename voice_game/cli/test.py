"""`voice-game test`: run scripted audio tests."""

from pathlib import Path
from typing import Annotated

import typer

from voice_game.core.errors import UserError

_CHILDREN = 8


def test(
    scripts: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SCRIPT]...", help="Scripts, or folders of *.voice.yaml files."),
    ] = None,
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
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Runs at a time. By default, one for each core."),
    ] = None,
    own_set: Annotated[
        Path | None,
        typer.Option("--set", metavar="FILE", help="Say each name of this set, in every voice."),
    ] = None,
    explore: Annotated[
        bool, typer.Option("--explore", help="Let simulated children play, and look for faults.")
    ] = False,
    children: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=f"With --explore: how many. {_CHILDREN} by default."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="With --explore: the first child's seed.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --explore: play only this game.")
    ] = None,
) -> None:
    """Run scripted audio tests, with no sound hardware."""
    from voice_game.testing.exploring import explore_games
    from voice_game.testing.family_set import plans_for_set
    from voice_game.testing.loading import find_scripts
    from voice_game.testing.reports.files import Reports
    from voice_game.testing.suite import plan, run_suite

    voices, rooms, reports = voice or [], room or [], Reports(report)
    if explore:
        if scripts or own_set or junit:
            raise UserError("--explore takes no script, --set or --junit.", "Run them apart.")
        seeds = range(seed or 0, (seed or 0) + (children or _CHILDREN))
        passed = explore_games(seeds, game, voices, rooms, reports, jobs)
    elif (children, seed, game) != (None, None, None):
        raise UserError("--children, --seed and --game go with --explore.", "Add it.")
    elif not (scripts or own_set):
        raise UserError("there is nothing to test.", "Name a script, or give --set or --explore.")
    else:
        # A fault in the last script is found before the first is run.
        plans = [plan(path, voices, rooms) for path in find_scripts(scripts or [])]
        plans += plans_for_set(own_set, voices, rooms) if own_set else []
        passed = run_suite(plans, reports, junit, jobs)
    if not passed:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(test)
