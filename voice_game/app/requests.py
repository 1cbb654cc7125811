"""Checks what was asked for at start, and says plainly what does not go together."""

import secrets
from collections.abc import Sequence

from voice_game.core.errors import UserError, quoted
from voice_game.core.game import Variant
from voice_game.core.players import MAX_PLAYERS, Level, Player
from voice_game.core.request import Request
from voice_game.dialogue.content import Content
from voice_game.dialogue.seating import computers_for
from voice_game.settings.schema import Settings

_ALL_DOMINOES = "all-dominoes"


def make_request(
    content: Content,
    settings: Settings,
    *,
    game: str | None = None,
    names: Sequence[str] = (),
    computers: int | None = None,
    level: Level | None = None,
    all_dominoes: bool = False,
    options: Sequence[str] = (),
    seed: int | None = None,
    resume: bool = False,
    asleep: bool = False,
) -> Request:
    household = _youngest_first(settings)
    known = {player.name.casefold(): player for player in household}
    named = tuple(known.get(name.casefold(), Player(name)) for name in names)
    request = Request(
        game=game and game.lower(),
        players=named or (household if game else ()),
        household=household,
        ageless=frozenset(p.name for p in settings.players if not (p.age or p.level)),
        computers=computers,
        level=level,
        strength=settings.computer_strength,
        options=frozenset({*options, *([_ALL_DOMINOES] if all_dominoes else [])}),
        seed=secrets.randbits(32) if seed is None else seed,
        resume=resume,
        asleep=asleep,
    )
    if resume and (game is not None or names or computers is not None or level or request.options):
        raise UserError(
            "--resume goes on with the saved game as it was. "
            "Leave it out to start a new one, or leave out the flags that describe a new one."
        )
    variants = _variants(content, request.game)
    _check_options(request, variants)
    _check_seats(request, variants)
    return request


def _youngest_first(settings: Settings) -> tuple[Player, ...]:
    """By age when every age is given, and otherwise as listed."""
    listed = list(settings.players)
    if all(player.age for player in listed):
        listed.sort(key=lambda player: player.age or 0)
    return tuple(player.to_player() for player in listed)


def _variants(content: Content, name: str | None) -> list[Variant]:
    variants = [variant for game in content.games for variant in game.variants]
    chosen = [variant for variant in variants if name in (None, variant.name)]
    if not chosen:
        known = ", ".join(variant.name for variant in variants)
        raise UserError(f"there is no game {quoted(str(name))}. Choose from {known}.")
    return chosen


def _check_options(request: Request, variants: list[Variant]) -> None:
    for option in sorted(request.options):
        if not any(option in variant.options for variant in variants):
            raise UserError(f"--{option} does not go with {request.game}. Leave it out.")


def _check_seats(request: Request, variants: list[Variant]) -> None:
    if (request.computers or 0) < 0:
        raise UserError("--computers cannot be negative. Give 0 or more.")
    possible = [len(request.players)] if request.players else range(1, MAX_PLAYERS + 1)
    totals = [humans + computers_for(request, humans) for humans in possible]
    if any(v.min_players <= total <= v.max_players for v in variants for total in totals):
        return
    least, most = min(v.min_players for v in variants), max(v.max_players for v in variants)
    raise UserError(
        f"{request.game or 'a game'} is for {least} to {most} players, counting computers, "
        f"and this makes {totals[0]}. Choose the players with --players, or change --computers."
    )
