"""`voice-game play`, and what `voice-game` alone does."""

from pathlib import Path
from typing import Annotated

import typer

from voice_game.core.players import Level
from voice_game.core.request import Request, options_of


def _flag(name: str, text: str, *, hidden: bool = False) -> object:
    return typer.Option(name, help=text, hidden=hidden)


def play(
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A new game of this kind. A wrong name lists them."),
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="Mia,Leo", help="The human players, youngest first.")
    ] = None,
    computers: Annotated[
        int | None, typer.Option(metavar="N", help="Computer players. One joins a lone child.")
    ] = None,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="For all players.")
    ] = None,
    all_dominoes: Annotated[bool, _flag("--all-dominoes", "Share out all 36.")] = False,
    race: Annotated[
        bool | None, _flag("--race/--turns", "Race or take turns, whatever the levels.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and input give the same game.")
    ] = None,
    resume: Annotated[bool, _flag("--resume", "Go on with the saved game at once.")] = False,
    text: Annotated[bool, _flag("--text", "Type one utterance a line; no audio.")] = False,
    as_json: Annotated[bool, _flag("--json", "Print only events, one JSON object a line.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the game as a script, with its audio.")
    ] = None,
    service: Annotated[bool, _flag("--service", "Run unattended.", hidden=True)] = False,
) -> None:
    """Play by voice, or typed with --text."""
    names: tuple[str, ...] = ()
    if players is not None:
        from voice_game.settings.names import parse_player_names

        names = parse_player_names(players)
    options = options_of(all_dominoes=all_dominoes, race=race)
    request = Request(game, names, computers, level, options, seed, resume)
    if text:
        from voice_game.frontends.terminal import play_typed

        play_typed(request, as_json=as_json, record=record)
    else:
        from voice_game.frontends.live.play import play_live

        play_live(request, as_json=as_json, record=record, service=service)


def play_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from voice_game.frontends.live.play import play_as_best_it_can

        play_as_best_it_can()


def register(app: typer.Typer) -> None:
    app.command()(play)
    app.callback(invoke_without_command=True)(play_by_default)
