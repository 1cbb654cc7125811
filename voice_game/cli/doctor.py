"""`voice-game doctor`: what is wrong, and how to mend it."""

import json
import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from voice_game.appliance.doctor.findings import Finding


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check the settings, model, voice, disk, service and sound. Exits 1 on a problem."""
    from voice_game.appliance.doctor.examination import examine

    findings = examine(show=(lambda _: None) if as_json else _print)
    problems = sum(not finding.ok for finding in findings)
    if as_json:
        print(json.dumps({"ok": not problems, "checks": [f.to_json() for f in findings]}))
    elif problems:
        print(f"Found {_count(problems, 'problem')}.")
    elif warnings := sum(finding.warning for finding in findings):
        print(f"All is well, with {_count(warnings, 'warning')}.")
    else:
        print("All is well.")
    if problems:
        raise typer.Exit(1)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _print(finding: "Finding") -> None:
    """Whole sentences with the verdict first: a screen reader gains nothing from a table."""
    verdict, colour = ("OK", "green") if finding.ok else ("Problem", "red")
    if finding.warning:
        verdict, colour = "Warning", "yellow"
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        verdict = typer.style(verdict, fg=colour)
    print(f"{verdict}, {finding.check}: {finding.summary}")
    for line in finding.notes:
        print(f"  {line}")
    if finding.fix:
        print(f"  Fix: {finding.fix}")
    sys.stdout.flush()
