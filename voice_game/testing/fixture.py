"""What the `voice_game` pytest fixture offers."""

from collections.abc import Mapping, Sequence

from voice_game.core.players import Level
from voice_game.core.request import Request, options_of
from voice_game.simulation.conversation import Conversation, Until
from voice_game.simulation.engine import Engine, Opening
from voice_game.simulation.parts import open_parts, warn_of_stand_in
from voice_game.simulation.room import Room
from voice_game.simulation.voices import DEFAULT_VOICE
from voice_game.testing.loading import settings_for_tests
from voice_game.testing.schema import NO_ROOM, named_room


class VoiceGame:
    def start(
        self,
        game: str | None = None,
        players: Sequence[str] = (),
        *,
        computers: int | None = None,
        level: str | None = None,
        all_dominoes: bool = False,
        seed: int = 0,
        asleep: bool = False,
        voice: str = DEFAULT_VOICE,
        room: Room | str = NO_ROOM,
        settings: Mapping[str, object] | None = None,
        until: Until = None,
    ) -> Conversation:
        """The arguments are a script's keys. The transcript is printed, so a failure shows it."""
        parts = open_parts(settings_for_tests(settings or {}))
        warn_of_stand_in(parts.settings)
        request = Request(
            game=game,
            players=tuple(players),
            computers=computers,
            level=Level(level) if level else None,
            options=options_of(all_dominoes=all_dominoes),
            seed=seed,
            asleep=asleep,
        )
        place = named_room(room).to_room(seed) if isinstance(room, str) else room
        return Conversation(Engine(parts, Opening(request, room=place), print), voice, until)
