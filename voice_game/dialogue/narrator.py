"""Puts a turn's speech together from what the rules said and the open question."""

from dataclasses import replace

from voice_game.core.speech import Line
from voice_game.core.statechart import Question
from voice_game.core.turn import Part, Say, Turn
from voice_game.dialogue.scene import Asking, FullScene


class Narrator:
    """Whatever a child cuts off with an aside is said again, since she cannot glance back at it."""

    def __init__(self, scene: FullScene, *, detail_unheard: bool = False) -> None:
        self.scene = scene
        self._detail_unheard = detail_unheard

    def copy(self, scene: FullScene) -> "Narrator":
        return Narrator(scene, detail_unheard=self._detail_unheard)

    def speech_ended(self) -> None:
        if not self.scene.in_repair:
            self._detail_unheard = False

    def speech(self, question: Question | None, *, entered: bool) -> tuple[Part, ...]:
        scene, draft = self.scene, self.scene.draft
        said = tuple(draft.speech)
        if question is None and not entered:
            return (*said, *scene.told)
        if not scene.in_repair and (draft.repeatable or entered):
            scene.told = said if draft.repeatable else ()
        return (*said, *self._ask(question, entered=entered)) if question else said

    def unsay_move(self, turn: Turn, asked: Question | None) -> Turn:
        """She has heard it announced, and cannot see that it has gone."""
        player = asked.player if asked else None
        line = Line("still_your_turn", player=player.name) if player else Line("undone")
        return replace(turn, speech=(Say(self.scene.words(line)), *turn.speech))

    def _ask(self, question: Question, *, entered: bool) -> list[Part]:
        """A new question gets new wording. One that comes back is put as it was."""
        scene, draft = self.scene, self.scene.draft
        if draft.asking is None:
            is_new = entered or self._detail_unheard
            draft.asking = Asking.IN_FULL if is_new else Asking.WITH_REMINDER
        if not scene.in_repair:
            self._detail_unheard = draft.asking is Asking.IN_FULL
        speech = {
            Asking.IN_FULL: (*question.detail, *question.prompt),
            Asking.WITH_REMINDER: (*question.reminder, *question.prompt),
            Asking.BRIEFLY: question.prompt,
            Asking.NOT_AGAIN: (),
        }[draft.asking]
        return [scene.voiced(part, vary=entered) for part in speech]
