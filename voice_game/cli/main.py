"""The entry point: finds the commands, and turns errors into plain messages."""

import importlib
import io
import os
import pkgutil
import sys

import typer

from voice_game.cli import commands
from voice_game.cli.signals import leaving_without_waiting
from voice_game.core.errors import UserError

BAD_USAGE = 2


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Cadomino and Doggone, played by voice and offline. With no command, it plays.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    with leaving_without_waiting():
        _run()


def _run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not stop play in an ASCII locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        build_app()(prog_name="voice-game")
    except UserError as error:
        print(f"voice-game: {error}", file=sys.stderr)
        sys.exit(BAD_USAGE)
    except BrokenPipeError:
        # The reader went away. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
