"""What the flags of `play` ask for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from voice_game.core.players import Level
from voice_game.core.request import Request

if TYPE_CHECKING:
    from voice_game.dialogue.content import Content
    from voice_game.settings.schema import Settings


@dataclass(frozen=True)
class Wish:
    """The flags that describe a game."""

    game: str | None = None
    players: str | None = None
    computers: int | None = None
    level: Level | None = None
    all_dominoes: bool = False
    options: tuple[str, ...] = ()
    seed: int | None = None
    resume: bool = False

    def request(self, content: "Content", settings: "Settings", *, asleep: bool = False) -> Request:
        from voice_game.app.requests import make_request
        from voice_game.settings.names import parse_player_names

        return make_request(
            content,
            settings,
            game=self.game,
            names=() if self.players is None else parse_player_names(self.players),
            computers=self.computers,
            level=self.level,
            all_dominoes=self.all_dominoes,
            options=self.options,
            seed=self.seed,
            resume=self.resume,
            asleep=asleep,
        )
