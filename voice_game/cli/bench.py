"""`voice-game bench`: measure the figures that the docs quote."""

import contextlib
import json
import sys
from typing import Annotated

import typer


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]... [MANIFEST]",
            help="Benchmarks to run; all by default. `hearing MANIFEST` scores recordings, "
            "and `free_speech LIST.tsv` your own utterances. `echo` and `voice_detection` run "
            "only when given a folder of recordings.",
        ),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Fewer trials, rougher figures.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    output: Annotated[
        typer.FileTextWrite | None,
        typer.Option(metavar="FILE.json", lazy=False, help="Also write the JSON here."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if a target is missed.")] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Name them and run none.")] = False,
) -> None:
    """Measure speed, memory, hearing and fairness."""
    from voice_game.benchmarks import runner

    chosen = runner.choose(names or [])
    if only_list:
        for benchmark in chosen:
            print(f"{benchmark.name}: {benchmark.summary}")
        return
    results = []
    for benchmark in (each for each in chosen if names or not each.lacks_recordings):
        print(f"Measuring {benchmark.name}: {benchmark.summary}", file=sys.stderr)
        with contextlib.redirect_stdout(sys.stderr):
            results.append(benchmark.measure(quick))
        if not as_json:
            print(runner.as_table(results[-1]), flush=True)
    document = json.dumps(runner.as_document(results, quick), indent=2)
    if as_json:
        print(document)
    if output:
        print(document, file=output, flush=True)
    if any(result.error or (check and result.missed) for result in results):
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(bench)
