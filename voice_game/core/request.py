"""What was asked for at start: the flags of `play`. Whatever is left out is asked aloud."""

from dataclasses import dataclass

from voice_game.core.players import Level

ALL_DOMINOES = "all-dominoes"


@dataclass(frozen=True)
class Request:
    game: str | None = None
    players: tuple[str, ...] = ()  # Names, youngest first.
    computers: int | None = None  # None: one joins a lone child.
    level: Level | None = None
    options: frozenset[str] = frozenset()
    seed: int | None = None
    resume: bool = False
    asleep: bool = False


def options_of(*, all_dominoes: bool = False, race: bool | None = None) -> frozenset[str]:
    """The options that `--all-dominoes`, `--race` and `--turns` stand for."""
    chosen = {ALL_DOMINOES: all_dominoes, "race": race is True, "turns": race is False}
    return frozenset(option for option, is_on in chosen.items() if is_on)
