"""The one loop: an event goes to the dialogue, and its reaction is saved, said and reported."""

import logging
from collections.abc import Callable
from dataclasses import replace

from voice_game.core.events import Closed, Event, Notice, Recognition, Talk
from voice_game.core.reports import Heard, Report, Said, Sounded
from voice_game.core.turn import Cue, Say, Sound, Station, sound_name
from voice_game.dialogue.dialogue import Dialogue, Reaction
from voice_game.storage.saves import Saves

_log = logging.getLogger(__name__)


class Loop:
    def __init__(
        self, dialogue: Dialogue, station: Station, saves: Saves, report: Callable[[Report], None]
    ) -> None:
        self.dialogue = dialogue
        self._station = station
        self._saves = saves
        self._report = report
        self._said_cannot_save = False

    def run(self) -> None:
        self.start()
        while self.handle(self._station.next_event()):
            pass

    def start(self) -> None:
        self._carry_out(self.dialogue.start(self._station.now()))

    def handle(self, event: Event) -> bool:
        """False once the conversation is closed."""
        scene = self.dialogue.scene
        if (change := self._saves.outside_change()) and (
            fresh := self.dialogue.adopt(change, self._station.now())
        ):
            self._carry_out(fresh)
            if self.dialogue.scene is not scene and not isinstance(event, Closed):
                return True  # The event belongs to a turn that is no more.
        if isinstance(event, Closed):
            self._save(exactly=True)
            return False
        reaction = self.dialogue.handle(event, self._station.now())
        if isinstance(event, Recognition):
            self._report(Heard.of(event if reaction else Talk(event.text)))
        if reaction:
            self._carry_out(reaction)
        elif prompt := self.dialogue.prompt:
            self._report(prompt)
        return True

    def _carry_out(self, reaction: Reaction) -> None:
        """Saved first, so that nothing is announced that a power cut could take back."""
        turn = reaction.turn
        if reaction.fault:
            _log.error("%s", reaction.fault)
        if not self._save(exactly=False) and not self._said_cannot_save:
            self._said_cannot_save = True
            turn = replace(turn, speech=(self.dialogue.notice(Notice.CANNOT_SAVE), *turn.speech))
        self._station.begin(turn)
        for table in reaction.tables:
            self._report(table)
        for part in turn.speech:
            if isinstance(part, Say):
                self._report(Said(part.text, part.robot))
            elif isinstance(part, Cue | Sound) and self.dialogue.scene.can.sounds:
                self._report(Sounded(sound_name(part)))
        if reaction.ending:
            self._report(reaction.ending)

    def _save(self, *, exactly: bool) -> bool:
        """To spare the card, the open question and its wording alone are saved only at the end."""
        snapshot, saved = self.dialogue.snapshot(), self._saves.snapshot
        if snapshot == saved and (not exactly or self.dialogue.asleep or snapshot.match is None):
            return True
        try:
            self._saves.save(snapshot)
        except OSError as error:
            if not self._said_cannot_save:
                _log.warning("Cannot save the game, so it will be lost at exit: %s", error)
            return False
        return True
