"""Puts a turn's speech together: what the rules said, and then the open question."""

from voice_game.core.flow import Question
from voice_game.core.speech import Line, Value
from voice_game.core.turn import Part, Say
from voice_game.dialogue.conversation import Asking, Conversation


class Narrator:
    """Whatever a child cuts off with an aside is said again, since she cannot glance back at it."""

    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._detail_unheard = False

    def words(self, value: Value) -> str:
        return self._talk.content.lines.words(value, self._talk.line_uses)

    def speech_ended(self) -> None:
        if not self._talk.in_repair:
            self._detail_unheard = False

    def speech(self, question: Question | None) -> tuple[Part, ...]:
        talk, reply = self._talk, self._talk.reply
        said = tuple(reply.speech)
        if question is None and not reply.entered:
            return (*said, *talk.told)
        if not talk.in_repair and (reply.repeatable or reply.entered):
            talk.told = said if reply.repeatable else ()
        return (*said, *self._ask(question)) if question else said

    def _ask(self, question: Question) -> list[Part]:
        """A new question gets new wording. One that comes back is put as it was."""
        talk, reply = self._talk, self._talk.reply
        if reply.asking is None:
            is_new = reply.entered or self._detail_unheard
            reply.asking = Asking.IN_FULL if is_new else Asking.BRIEFLY
        if not talk.in_repair:
            self._detail_unheard = reply.asking is Asking.IN_FULL
        speech = {
            Asking.IN_FULL: (*question.detail, *question.prompt),
            Asking.BRIEFLY: question.prompt,
            Asking.NOT_AGAIN: (),
        }[reply.asking]
        word = talk.content.lines.vary if reply.entered else talk.content.lines.words
        return [Say(word(p, talk.line_uses)) if isinstance(p, Line) else p for p in speech]
