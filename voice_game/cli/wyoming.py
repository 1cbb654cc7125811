"""`voice-game wyoming`: the games as a conversation agent for Home Assistant."""

from typing import Annotated

import typer

from voice_game.core.errors import UserError


def wyoming(
    uri: Annotated[
        str,
        typer.Option(metavar="tcp://HOST:PORT", help="Where to listen. There is no password."),
    ] = "tcp://127.0.0.1:10555",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and input give the same game.")
    ] = None,
) -> None:
    """Play on Home Assistant's voice satellites."""
    try:
        from voice_game.frontends.wyoming.server import run_service
    except ImportError as error:
        if (error.name or "").partition(".")[0] != "wyoming":
            raise
        raise UserError(
            "this command needs the wyoming library.", 'In a clone, run: pip install ".[wyoming]"'
        ) from error
    run_service(uri, seed)


def register(app: typer.Typer) -> None:
    app.command()(wyoming)
